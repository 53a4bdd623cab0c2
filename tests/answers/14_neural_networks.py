"""Answers to set 14, written with NumPy, pandas and SciPy."""

import numpy as np
import pandas as pd
from scipy.special import expit


def count_network_weights(sizes):
    sizes = np.array(sizes)
    return (sizes[:-1] + 1) @ sizes[1:]


def relu_probabilities(X, layers):
    for W, b in layers[:-1]:
        X = np.maximum(0, X @ W + b)
    W, b = layers[-1]
    return expit(X @ W + b).ravel()


def stop_with_patience(losses, patience):
    losses = pd.Series(losses)
    record = losses < losses.cummin().shift(fill_value=np.inf)
    latest = losses.index.to_series().where(record).ffill()
    tired = losses.index[losses.index - latest >= patience]
    stop = tired[0] if len(tired) else losses.index[-1]
    return stop, latest[stop]


def probability_slopes(x, W, b, beta, beta0):
    hidden = np.tanh(b + x @ W)
    p = expit(beta0 + hidden @ beta)
    return p * (1 - p) * W @ (beta * (1 - hidden**2))


def first_layer_slopes(X, y, layers):
    outputs = [X]
    for W, b in layers[:-1]:
        outputs.append(np.tanh(outputs[-1] @ W + b))
    W, b = layers[-1]
    blame = (expit(outputs[-1] @ W + b) - y[:, None]) / len(y)
    for (W, _), hidden in zip(layers[:0:-1], outputs[:0:-1], strict=True):
        blame = blame @ W.T * (1 - hidden**2)
    return X.T @ blame
