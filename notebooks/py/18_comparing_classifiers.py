# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py//py:percent
#     notebook_metadata_filter: -jupytext.text_representation.jupytext_version
#     text_representation:
#       extension: .py
#       format_name: percent
#       format_version: '1.3'
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 18 · Comparing classifiers
#
# We now know a dozen ways to build a spam filter. Which should we use? Nothing stops us from
# running them all, and that is often the best plan. The hard part is making the contest fair, and
# then claiming no more than it showed.
#
# **In about 40 minutes you will learn to**
#
# - set up folds and pipelines that do not leak;
# - compare accuracy, calibration and cost, each with its uncertainty;
# - run the whole procedure on a table of your own.

# %%
from time import process_time

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.datasets import make_circles, make_moons
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import (
    BaggingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from statsmodels.stats.contingency_tables import mcnemar

from mlcourse import datasets, explore, plots

plots.use_style()

# %% [markdown]
# ## No method wins everywhere
#
# Every method has boundaries that it finds easy to draw. Here are six methods on four invented
# shapes, with a slider that adds noise to the features. **Predict first:** which will do best on
# the diagonal, and which on the chessboard? Will flexibility help more or less as the noise grows?

# %%
points = np.random.default_rng(0).uniform(-1, 1, size=(600, 2))
shapes = {
    "moons": make_moons(600, noise=0.05, random_state=0),
    "diagonal": (points, points[:, 0] > points[:, 1]),
    "rings": make_circles(600, noise=0.05, factor=0.5, random_state=0),
    "chessboard": (points, np.floor(1.5 * (points + 1)).sum(axis=1) % 2),
}
six = {
    "logistic regression": LogisticRegression(),
    "QDA": QuadraticDiscriminantAnalysis(),
    "5 neighbours": KNeighborsClassifier(5, algorithm="kd_tree"),
    "tree": DecisionTreeClassifier(random_state=0),
    "forest": RandomForestClassifier(25, random_state=0),
    "SVM": SVC(C=10),
}
explore.classifiers(six, shapes)

# %% [markdown] given=[57]
# **Notice** that with no noise, logistic regression is almost perfect on the diagonal, where the
# tree must build a staircase, and no better than a coin on the chessboard, where the tree is at
# home. QDA suits the rings and not the moons. Now return to the moons and turn the noise right up.
# Flexibility stops paying: the straight line is as good as anything, and the tree, which chases
# stray points, comes last.
#
# With 57 features we cannot see the shape of the spam data. We have to hold a contest.
#
# ## Fair folds
#
# We shall cross-validate, as in [lesson 09](09_choosing_k.ipynb), on all the emails. But
# [lesson 12](12_neighbors_in_high_dimensions.ipynb) found that some rows have identical twins.
# Give each set of twins a group number.

# %%
spam = datasets.load_spam()
X, y = spam.drop(columns=["spam", "split"]), spam["spam"].to_numpy()
twins = X.groupby(list(X)).ngroup()
print(f"{len(X)} emails, {X.duplicated().sum()} repeat an earlier row")
print(f"largest group of twins: {twins.value_counts().max()}")

# %% [markdown]
# If a row is held out while its twin is trained on, a good memory passes for skill. **Grouped
# folds** keep each group on one side. (Do the same for several visits by one patient, or several
# digits by one writer.) Let's score one forest with three kinds of fold.

# %%
shuffled = StratifiedKFold(5, shuffle=True, random_state=0)
folds = list(StratifiedGroupKFold(5, shuffle=True, random_state=0).split(X, y, twins))
forest = RandomForestClassifier(random_state=0)
for name, cv in [("in file order", StratifiedKFold(5)), ("shuffled", shuffled), ("grouped", folds)]:
    print(f"{name:>13}: {cross_val_score(forest, X, y, cv=cv).mean():.3f}")

# %% [markdown]
# Passing `cv=5` gives the first kind: scikit-learn does not shuffle unless asked. This file is not
# in random order, so each fold is unlike the rest, and the forest scores 0.927. (If your rows are
# in order of time and you must predict the future, that harder test is the relevant one, and
# `TimeSeriesSplit` does it properly.) Shuffling gives 0.952, and keeping twins together gives
# 0.948. The twins matter little to this forest, but we want to know about new emails, so we keep
# the grouped folds.
#
# Twins are one kind of **leakage**: information about the held-out rows reaching the fit. Another
# kind is far more dangerous. Take 5,000 features of pure noise, and labels that have nothing to do
# with them. Keep the 20 features whose class means differ most, which `SelectKBest` does, and
# cross-validate.

# %%
rng = np.random.default_rng(0)
noise, coin = rng.normal(size=(200, 5000)), np.repeat([0, 1], 100)
selected = SelectKBest(k=20).fit_transform(noise, coin)
leaky = cross_val_score(LogisticRegression(), selected, coin, cv=shuffled)
pipeline = make_pipeline(SelectKBest(k=20), LogisticRegression())
honest = cross_val_score(pipeline, noise, coin, cv=shuffled)
print(f"selected beforehand {leaky.mean():.2f}, selected inside each fold {honest.mean():.2f}")

# %% [markdown]
# An accuracy of 0.82, from nothing! The selection saw every label, so it chose features that
# happen to fit the held-out rows too. Inside a pipeline it is redone on each fold's training rows,
# and the score drops to 0.54, about what a coin gets. *Every step that learns from data belongs in
# the pipeline.*
#
# ## The contest
#
# Here is every method of the course, each with one reasonable setting and no search. So we are
# comparing these settings, and tuning might change the order. (QDA's comes from
# [lesson 11](11_discriminant_analysis.ipynb), which chose it on most of these emails, so it has a small head start.)
# `DummyClassifier` is the baseline:
# it gives every email the training set's share of spam. The perceptron and the SVM give scores and
# not probabilities. `CalibratedClassifierCV` converts them, by fitting a logistic curve to held-out
# scores within the training rows.

# %%
methods = {
    "baseline": DummyClassifier(),
    "one cutoff": DecisionTreeClassifier(max_depth=1, random_state=0),
    "logistic regression": LogisticRegression(solver="newton-cholesky"),
    "naive Bayes": GaussianNB(),
    "LDA": LinearDiscriminantAnalysis(),
    "QDA": QuadraticDiscriminantAnalysis(reg_param=0.8),
    "5 neighbours": KNeighborsClassifier(5, algorithm="kd_tree"),
    "perceptron": CalibratedClassifierCV(Perceptron(random_state=0), cv=shuffled, ensemble=False),
    "neural network": MLPClassifier(
        32, learning_rate_init=0.01, early_stopping=True, random_state=0
    ),
    "tree": DecisionTreeClassifier(ccp_alpha=0.001, random_state=0),
    "bagging": BaggingClassifier(n_estimators=25, random_state=0),
    "forest": forest,
    "boosting": HistGradientBoostingClassifier(random_state=0),
    "SVM": CalibratedClassifierCV(SVC(C=10), cv=shuffled, ensemble=False),
}

# %% [markdown]
# Every method gets the same five folds, and standardised features. For each email we keep the
# probability of spam from the fit that did not see it, and everything below comes from that one
# table. The loop takes several seconds.

# %%
p_spam = pd.DataFrame(np.nan, index=X.index, columns=list(methods))
fold = np.empty(len(X), int)  # the fold in which each email is held out
seconds = {}
for name, method in methods.items():
    for number, (train, test) in enumerate(folds):
        start = process_time()
        model = make_pipeline(StandardScaler(), method).fit(X.iloc[train], y[train])
        seconds[name] = process_time() - start
        p_spam.loc[test, name] = model.predict_proba(X.iloc[test])[:, 1]
        fold[test] = number

# %% [markdown]
# Cut the probabilities at a half, compare each column with `y`, and average within each fold. That
# gives five accuracies for each method, the same five that `cross_val_score` would give.

# %%
correct = (p_spam > 0.5).eq(y, axis=0)
accuracy = correct.groupby(fold).mean()
by_library = cross_val_score(make_pipeline(StandardScaler(), methods["LDA"]), X, y, cv=folds)
print("agrees with cross_val_score:", np.allclose(accuracy["LDA"], by_library))


# %% [markdown] given=[95, 2003]
# ## How sure are we?
#
# Each method now has $F = 5$ accuracies, with a standard deviation $s$. The usual standard error
# of their mean, $s / \sqrt{F}$, assumes that they are independent. They are not, because any two
# fits share most of their training rows, and it comes out too small. Nadeau and Bengio (2003)
# proposed adding to $1/F$ the ratio of held-out rows to training rows. With one fold held out and
# $F - 1$ trained on, that gives the 95% interval
#
# $$\text{mean} \pm t_{F-1} \, s \sqrt{\frac{1}{F} + \frac{1}{F - 1}},$$
#
# where $t_{F-1}$ is the usual multiplier from Student's distribution with $F - 1$ degrees of
# freedom. It is still an approximation, but a more cautious one.
#
# To compare two methods, do not ask whether their intervals overlap. A hard fold tends to be hard
# for both, so take their difference *fold by fold*, and put the interval on that. We measure
# everything against the forest, the model that we began with.

# %%
def interval(by_fold):
    F = len(by_fold)
    half = stats.t.ppf(0.975, F - 1) * by_fold.std() * np.sqrt(1 / F + 1 / (F - 1))
    return pd.DataFrame({"mean": by_fold.mean(), "±": half})


def compare(by_fold, reference):
    gaps = by_fold.sub(by_fold[reference], axis=0)
    table = pd.concat({"own": interval(by_fold), f"minus {reference}": interval(gaps)}, axis=1)
    return table.sort_values(("own", "mean"), kind="stable")


ranking = compare(accuracy, "forest")
ranking[::-1].round(3)

# %% [markdown]
# A picture is easier to read. It also has room for the time that one fit took on the machine that
# ran this notebook.

# %% alt="Three panels with a row for each method: accuracy with its interval, the difference from the forest with its interval, and fitting time on a log scale. Boosting and the forest lead, and the ensembles and the SVM are the slowest to fit."
shown = ranking.drop("baseline")
_, (own, gap, clock) = plt.subplots(1, 3, figsize=(9, 4), sharey=True)
for ax, part in [(own, shown["own"]), (gap, shown["minus forest"])]:
    ax.errorbar(part["mean"], part.index, xerr=part["±"], fmt="o", color="black")
gap.axvline(0, color="grey", linestyle="--")
clock.semilogx(pd.Series(seconds)[shown.index], shown.index, "s", color=plots.COLORS[2])
own.set(xlabel="accuracy")
gap.set(xlabel="accuracy minus the forest's")
clock.set(xlabel="time for one fit (seconds, log scale)")
plt.show()

# %% [markdown]
# Read the middle panel. Boosting is ahead of the forest by 0.002 ± 0.005, so we cannot say which
# is better, only that they are close. The network and the SVM trail by a little, and bagging is on
# the edge. Logistic regression and the perceptron have lower means, but they vary so much between
# folds that their intervals cross zero. That does not make them as good as the forest. It means
# that five folds cannot tell. As for time, the forest, bagging, boosting and the SVM take many
# times as long to fit as the linear models.
#
# A surprisingly wide interval deserves a look. Why does logistic regression vary so much?

# %%
print("accuracy by fold:", accuracy["logistic regression"].round(3).tolist())
misread = twins[~correct["logistic regression"]]
print("most mistakes on one set of twins:", misread.value_counts().max())

once = ~X.duplicated()
counted_once = correct[once].groupby(fold[once]).mean()
compare(counted_once, "forest").loc[["logistic regression"]].round(3)

# %% [markdown] given=[5]
# One fold scores only 0.876. It holds 35 copies of one email, so a single misjudgement counts 35
# times. Count each set of twins once, and the gap to the forest is −0.027 ± 0.015, clear of zero.
# We thought of that only after seeing the results, so we keep our first table. But remember that
# repeated rows carry less evidence than their number suggests.
#
# That table makes 13 comparisons, and each has its own 5% chance to mislead. **Bonferroni's
# correction** allows each a thirteenth of that, so that the chance of *any* misleading us is at
# most 5%. This widens every interval. Which gaps survive?

# %%
widen = stats.t.ppf(1 - 0.025 / 13, 4) / stats.t.ppf(0.975, 4)
gaps = ranking["minus forest"]
behind = gaps.index[gaps["mean"] + widen * gaps["±"] < 0]
print(f"{widen:.1f} times as wide; still behind:", ", ".join(behind))

# %% [markdown]
# Those six are clearly behind the forest. The gaps to the network, the SVM and the neighbours are
# only suggestive.
#
# McNemar's test, from [lesson 08](08_nearest_neighbors.ipynb), asks a narrower question: do two
# *fitted models* differ on new emails? It needs independent rows, so we use one fold, and count
# each set of twins once.

# %%
held_out = correct[(fold == 0) & once]
for rival in ["boosting", "logistic regression"]:
    counts = pd.crosstab(held_out["forest"], held_out[rival])
    print(
        f"only the forest right {counts.loc[True, False]}, only {rival} right "
        f"{counts.loc[False, True]}: p-value {mcnemar(counts).pvalue:.3f}"
    )

# %% [markdown] given=[0.8, 80]
# The forest and boosting split their disagreements about evenly. Against logistic regression the forest
# wins 35 to 19, with a p-value of 0.040. That is modest evidence about these two fits. It leaves out how
# the fits would change with other training rows, which our intervals try to include.
#
# ## Can we believe the probabilities?
#
# A classifier is **calibrated** if, of the emails to which it gives a probability near 0.8, about
# 80% are spam, and likewise for every other value. To check, sort the emails by predicted
# probability, cut them into ten bins of equal size, and plot each bin's share of spam against its
# mean prediction. (Equal probabilities stay in one bin, so there may be fewer than ten.) A
# calibrated classifier follows the diagonal.

# %% alt="Calibration curves for four methods. Logistic regression and boosting stay fairly near the diagonal, the forest's is an S around it, and naive Bayes is far from it."
_, axes = plt.subplots(1, 4, figsize=(9, 2.8), sharey=True)
for ax, name in zip(
    axes, ["naive Bayes", "logistic regression", "forest", "boosting"], strict=True
):
    observed, claimed = calibration_curve(y, p_spam[name], n_bins=10, strategy="quantile")
    ax.plot([0, 1], [0, 1], "--", color="grey")
    ax.plot(claimed, observed, "o-", color="black")
    ax.set(title=name, xlabel="predicted probability")
axes[0].set(ylabel="share that are spam")
plt.show()

# %% [markdown]
# Naive Bayes is wildly overconfident. It treats related words as separate pieces of evidence, and
# in one bin where it is all but certain of spam, most emails are good. The forest leans the other
# way: its curve is an S, so the truth is more extreme than it claims. Boosting and logistic
# regression stay fairly near the diagonal.
#
# Calibration alone is not enough, since the baseline is calibrated and useless. The **Brier
# score** rewards probabilities that are both honest and decisive. It is their mean squared error,
# with $y_i = 1$ for spam and 0 otherwise, so lower is better:
#
# $$\text{Brier} = \frac{1}{n} \sum_{i=1}^{n} \big(\hat{p}(\mathbf{x}_i) - y_i\big)^2.$$

# %%
brier = (p_spam.sub(y, axis=0) ** 2).groupby(fold).mean()
by_library = brier_score_loss(y[fold == 0], p_spam["forest"][fold == 0])
print("agrees with brier_score_loss:", np.allclose(brier["forest"][0], by_library))
compare(brier, "forest").round(3)

# %% [markdown]
# Boosting and the forest lead again. Boosting is better by 0.006 ± 0.006, right on the edge, and
# among so many comparisons that is only a hint. Naive Bayes, though far more accurate than the
# baseline, is not far ahead of it by this measure: 0.180 ± 0.048 against 0.239.
#
# ## What do the mistakes cost?
#
# As in [lesson 10](10_two_cultures.ipynb), let a lost good email cost 9 and a missed spam cost 1.
# Then we should block an email only if its probability of spam is above 0.9. Here is each method's
# cost for 100 emails.

# %%
blocked = p_spam > 0.9
lost = blocked.mul(y == 0, axis=0)  # blocked, and good
missed = (~blocked).mul(y == 1, axis=0)  # let through, and spam
cost = 9 * lost + missed
compare(100 * cost.groupby(fold).mean(), "forest").round(1)

# %% [markdown]
# Blocking nothing costs 39.4. Naive Bayes beats that baseline on accuracy, yet here it
# costs several times as much, because a cutoff of 0.9 is no protection against a model that is
# certain of everything. Among the rest, a few dear mistakes make the costs noisy. The intervals do
# not separate the forest from boosting, bagging, the SVM or the network, nor even from logistic
# regression or the tree.
#
# So the verdict is a modest one. The forest or boosting is a sound choice: they hold the first two
# places on all three measures, though several rivals may be as good. And the contest measured only
# prediction. If you need to know *how* a word changes the odds of spam, with a standard error,
# logistic regression answers and a forest does not. That is the choice between the two cultures,
# and no score makes it for you.
#
# ## A recipe for your own table
#
# Change the next two lines, say to `pd.read_csv("my_file.csv")` and your outcome's name. Drop
# identifiers, and any column that would not be known at the time of prediction.

# %%
table = datasets.load_breast_cancer().drop(columns="sample_id")
outcome = "malignant"

# %% [markdown]
# The next cell needs no changes, and can be copied into any notebook. It copes with text labels,
# more than two classes, categories and missing values. Two tools are new. `SimpleImputer` fills each
# missing number with its column's median in the training rows, and `make_column_transformer` sends
# the numbers through one preparation and the categories through another.
#
# The candidates run from simple to complex, and we take the first whose accuracy is within one
# standard error of the best. Because we choose among them, a test set is put aside first.

# %%
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from mlcourse import confusion_report

# 1. Separate the outcome, and sort the features into numbers and categories.
rows = table.dropna(subset=outcome)
features, labels = rows.drop(columns=outcome), rows[outcome].astype(str)
numbers = list(features.select_dtypes("number"))
categories = [column for column in features if column not in numbers]
features = features.astype(dict.fromkeys(numbers, float) | dict.fromkeys(categories, str))

# 2. Set a fifth aside for the test, keeping twins together.
groups = features.groupby(list(features), dropna=False).ngroup()
splitter = StratifiedGroupKFold(5, shuffle=True, random_state=0)
train, test = next(splitter.split(features, labels, groups))
X_train, y_train = features.iloc[train], labels.iloc[train]
X_test, y_test = features.iloc[test], labels.iloc[test]

# 3. Put everything that learns from data inside a pipeline.
prepare = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
    (OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False), categories),
)
candidates = {
    "baseline": make_pipeline(prepare, DummyClassifier()),
    "logistic regression": make_pipeline(prepare, LogisticRegression(max_iter=1000)),
    "SVM": make_pipeline(prepare, SVC()),
    "forest": make_pipeline(prepare, RandomForestClassifier(random_state=0)),
}

# 4. Compare on the same folds, and take the simplest within a standard error of the best.
splits = list(splitter.split(X_train, y_train, groups.iloc[train]))
scores = pd.DataFrame(
    {
        name: cross_val_score(model, X_train, y_train, cv=splits)
        for name, model in candidates.items()
    }
)
error = scores.std() * (1 / 5 + 1 / 4) ** 0.5
best = scores.mean().idxmax()
chosen = scores.columns[scores.mean() >= scores[best].mean() - error[best]][0]
print(pd.DataFrame({"accuracy": scores.mean(), "standard error": error}).round(3))

# 5. Test that one model, once.
model = candidates[chosen].fit(X_train, y_train)
report = confusion_report(y_test, model.predict(X_test), positive=labels.value_counts().idxmin())
low, high = report.accuracy_interval
print(f"\n{chosen}: test accuracy {report.accuracy:.3f} ({low:.3f} to {high:.3f})")
report.table

# %% [markdown] given=[2001, 2003, 2009, 2013]
# The SVM is chosen, narrowly, and its test accuracy of 0.936 is well below its cross-validated
# 0.977. A winner's score tends to flatter it, but the three real candidates were too close for that
# to explain much. The larger cause is the luck of the split: the test figure rests on just nine
# mistakes, and any hard cases that fell into the test set were also missing from the folds. Report
# the test figure with its interval, and do not go back for a luckier split.
#
# If your rows come in groups of their own, such as patients, keep that column in `table`. Drop it
# from `features` in step 1, and write `groups = rows["patient"]` in step 2.
#
# ## Recap
#
# - Use the same shuffled folds for every method, keep related rows together, and put every fitted
#   step in a pipeline.
# - Put an interval on the fold-by-fold difference, and allow for the folds' dependence and for the
#   number of comparisons.
# - Accuracy, calibration and cost can rank methods differently. Judge by the one that you need,
#   and remember that even the winner is only a model.
#
# ## Further reading
#
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2013): the
#   natural next book.
# - Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2009): the same
#   ground, with the mathematics.
# - Breiman, "Statistical modeling: the two cultures", *Statistical Science* (2001).
# - Nadeau and Bengio, "Inference for the generalization error", *Machine Learning* (2003).
#
# [Exercises](../exercises/18_comparing_classifiers.ipynb) ·
# Next: [19 · The digit reader](19_digit_reader.ipynb)
