"""The usual way to make an explorer: `interact`, with a refit and a new figure on every move.

Each function draws what our explorer draws, at the same size and resolution.
"""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import ConfusionMatrixDisplay, accuracy_score
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import datasets, plots
from tests.explore.test_neighbors import digits_split


def knn(times=1):
    X_train, y_train, X_test, y_test = (part.to_numpy() for part in digits_split(times))
    across, up = np.meshgrid(*np.linspace(X_train.min(axis=0), X_train.max(axis=0), 150).T)
    grid = np.column_stack([across.ravel(), up.ravel()])
    ks = range(1, 402, 20)  # the curves and the second map are prepared once, as ours are
    fits = [KNeighborsClassifier(k).fit(X_train, y_train) for k in ks]
    curves = [(fit.score(X_train, y_train), fit.score(X_test, y_test)) for fit in fits]
    truth = fits[5].predict_proba(grid)[:, 1].reshape(across.shape)

    def draw(k):
        model = KNeighborsClassifier(k).fit(X_train, y_train)
        estimate = model.predict_proba(grid)[:, 1].reshape(across.shape)
        figure, (fitted, true, accuracy) = plt.subplots(
            1, 3, figsize=(9, 3.4), layout="constrained"
        )
        for ax, shown in [(fitted, estimate), (true, truth)]:
            mesh = ax.pcolormesh(across, up, shown, cmap="RdBu_r", vmin=0, vmax=1)
            ax.contour(across, up, shown, [0.5], colors="black")
        figure.colorbar(mesh, ax=true)
        plots.scatter(X_train, y_train, ax=fitted)
        accuracy.plot(ks, curves, label=["training", "test"])
        accuracy.axvline(k)
        accuracy.legend()
        figure.suptitle(f"{model.score(X_train, y_train):.3f}, {model.score(X_test, y_test):.3f}")
        plt.show()

    return widgets.interactive(draw, k=widgets.IntSlider(5, min=1, max=401, step=2))


def cutoff():
    train = datasets.load_heights().query("split == 'train'")
    cutoffs = np.arange(50, 80.5, 0.5)
    curve = [accuracy_score(train["sex"] == "Male", train["height"] >= c) for c in cutoffs]

    def draw(cutoff):
        predicted = np.where(train["height"] >= cutoff, "Male", "Female")
        figure, (spread, matrix, accuracy) = plt.subplots(
            1, 3, figsize=(9, 3.4), layout="constrained"
        )
        plots.histograms(train["height"], train["sex"], ax=spread).axvline(cutoff)
        ConfusionMatrixDisplay.from_predictions(train["sex"], predicted, ax=matrix, colorbar=False)
        accuracy.plot(cutoffs, curve)
        accuracy.axvline(cutoff)
        figure.suptitle(f"{accuracy_score(train['sex'], predicted):.3f}")
        plt.show()

    return widgets.interactive(draw, cutoff=widgets.FloatSlider(68.5, min=50, max=80, step=0.5))
