"""Answers to exercise set 19, written with the libraries from the prompts alone."""

import numpy as np
from sklearn.decomposition import PCA


def components_needed(variances, share):
    kept = np.sort(variances)[::-1].cumsum() / variances.sum()
    return np.searchsorted(kept, share) + 1


def digit_spans(strip, gap):
    inked = np.flatnonzero(strip.any(axis=0))
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > gap) + 1)
    return [(run[0], run[-1] + 1) for run in runs]


def duel_champion(leads, K):
    table = np.zeros((K, K))
    table[np.triu_indices(K, 1)] = leads
    table -= table.T
    return np.lexsort((-table.sum(axis=1), -(table > 0).sum(axis=1)))[0]


def rebuild_errors(X_train, X_new, m):
    pca = PCA(m).fit(X_train)
    return np.linalg.norm(X_new - pca.inverse_transform(pca.transform(X_new)), axis=1)


def checked_probabilities(p):
    spectra = np.fft.fft(p, axis=1)
    others = [np.delete(spectra, i, axis=0).prod(axis=0) for i in range(len(p))]
    joint = p * np.fft.ifft(others, axis=1).real[:, -np.arange(10) % 10]
    return joint / joint.sum(axis=1, keepdims=True)
