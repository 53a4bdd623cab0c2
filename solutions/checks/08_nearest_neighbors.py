"""Checks for set 08: nearest neighbours."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import binom, chi2, rankdata
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from mlcourse import datasets
from mlcourse.grading import Choice, question

DIGITS = datasets.load_twos_and_sevens()
POINTS, LABELS = DIGITS[["x1", "x2"]].to_numpy().round(3), DIGITS["label"].to_numpy()


@question(
    hints=[
        "First find the distance from the point to every row: one number for each row.",
        "Sort the distances. Python counts from 0, so at which position is the nearest?",
    ]
)
def voting_radius(rng, size):
    rows, columns = 3 + size, 2 + size // 4
    X_train = rng.integers(0, 10, (rows, columns)).astype(float)
    point, k = rng.integers(0, 10, columns).astype(float), int(rng.integers(1, rows))
    if size % 3 == 0:  # two of the voters are copies of the point
        X_train[rng.choice(rows, 2, replace=False)] = point
        k = max(k, 2)
    return X_train, point, rows if size == 4 else k


@voting_radius.reference
def _(X_train, point, k):
    search = NearestNeighbors(n_neighbors=k, algorithm="kd_tree").fit(X_train)
    return search.kneighbors([point])[0].max()


@voting_radius.mistake("This is one neighbour too far: the nearest is at position 0, not 1.")
def _(X_train, point, k):
    return np.sort(cdist([point], X_train)[0])[k]


@voting_radius.mistake("This is the squared distance. Take its square root.")
def _(X_train, point, k):
    return np.sort(cdist([point], X_train, "sqeuclidean")[0])[k - 1]


@voting_radius.mistake("This is the distance to the kth row of the table. Sort by distance first.")
def _(X_train, point, k):
    return cdist([point], X_train)[0, k - 1]


@voting_radius.mistake(
    "You counted each distance once. Rows at the same distance each take up a place."
)
def _(X_train, point, k):
    return np.unique(cdist([point], X_train))[k - 1]


@voting_radius.mistake(
    "You skipped distances of zero. A training row at the point itself is the nearest."
)
def _(X_train, point, k):
    distances = cdist([point], X_train)[0]
    return np.sort(distances[distances > 0])[k - 1]


everybody_votes = Choice(
    hints=[
        "How many training digits are there in all?",
        "Take two new digits that are far apart. Who votes on each?",
    ],
    reasons={
        "a": "That is k = 1. Among the k voters, being nearest earns no extra say.",
        "b": "A large k can straighten the boundary, but with every row voting there is none left.",
        "c": "About three in five of the votes are for 2, so the 2s win every single time.",
        "d": "All 101 rows vote on every digit, and the result is always 60 to 41.",
    },
)


@question(
    hints=[
        "`np.argsort` gives the positions of the nearest rows. Use them on both arrays.",
        "Add up the weights of the voters that are 7s. What total must you compare that with?",
    ],
    rtol=1e-4,  # room for a tiny number that guards against dividing by zero
)
def weighted_vote(rng, size):
    rows = 4 + size
    distances = (1 + rng.choice(2 * rows, rows, replace=False)) / 2
    labels, k = rng.permutation(np.resize([2, 7], rows)), int(rng.integers(2, rows))
    if size in (3, 5):  # a unanimous vote, once for each label
        k = size - 2
        labels[among_nearest(distances, k)] = 7 if size == 3 else 2
    return distances, labels, rows if size == 4 else k


@weighted_vote.reference
def _(distances, labels, k):
    model = KNeighborsClassifier(k, weights="distance").fit(distances[:, None], labels)
    return model.predict_proba([[0]])[0] @ (model.classes_ == 7)


def among_nearest(distances, k):
    return rankdata(distances, "ordinal") <= k


@weighted_vote.mistake("This is the plain vote. Nearer rows should count for more.")
def _(distances, labels, k):
    return np.average(labels == 7, weights=among_nearest(distances, k))


@weighted_vote.mistake("You weighted by distance, which gives the farthest voter the most say.")
def _(distances, labels, k):
    return np.average(labels == 7, weights=among_nearest(distances, k) * distances)


@weighted_vote.mistake("You divided by k. A weighted share divides by the total of the weights.")
def _(distances, labels, k):
    return np.sum((labels == 7) * among_nearest(distances, k) / distances) / k


@weighted_vote.mistake("You let every row vote. Only the k nearest do.")
def _(distances, labels, k):
    return np.average(labels == 7, weights=1 / distances)


@question(
    hints=[
        "How far away is the kth row in the line?",
        "Compare every distance with that one to pick out the voters. There may be more than k.",
    ]
)
def vote_with_ties(rng, size):
    rows = 5 + 2 * size
    distances = rng.integers(0, 4 + size // 3, rows)
    labels, k = rng.choice([2, 7], rows), int(rng.integers(2, 4 + size // 2))
    if size in (3, 5):  # a unanimous vote, once for each label
        labels[rankdata(distances, "min") <= k] = 7 if size == 3 else 2
    if size == 4:  # the tie runs to the end of the line
        distances = distances.clip(max=np.sort(distances)[k - 1])
    return distances, labels, k


@vote_with_ties.reference
def _(distances, labels, k):
    return np.average(labels == 7, weights=rankdata(distances, "min") <= k)


@vote_with_ties.mistake("You stopped at k voters. Rows that tie with the kth get a vote too.")
def _(distances, labels, k):
    return np.average(labels == 7, weights=among_nearest(distances, k))


@vote_with_ties.mistake("You divided by k, but with ties there are more than k voters.")
def _(distances, labels, k):
    return np.sum(labels[rankdata(distances, "min") <= k] == 7) / k


@vote_with_ties.mistake(
    "You took the k smallest different distances. Count rows: a repeated distance uses up places."
)
def _(distances, labels, k):
    return np.average(labels == 7, weights=rankdata(distances, "dense") <= k)


@vote_with_ties.mistake("Your circle reaches one row too far: the kth row is at position k - 1.")
def _(distances, labels, k):
    return np.average(labels == 7, weights=rankdata(distances, "min") <= k + 1)


@vote_with_ties.mistake("Your circle stops one row short: the kth row is at position k - 1.")
def _(distances, labels, k):
    return np.mean(labels[distances <= np.sort(distances)[k - 2]] == 7)


same_gain = Choice(
    hints=[
        "The test treats each disagreement as a toss of a fair coin.",
        "Which would surprise you more: 11 heads in 12 tosses, or 60 heads in 110?",
    ],
    reasons={
        "a": "More tosses give luck more room. A lead of 10 in 110 tosses is quite ordinary.",
        "b": "A fair coin very seldom splits 12 tosses as unevenly as 11 to 1.",
        "c": "With the lead fixed, the evidence grows steadily as the disagreements get fewer.",
        "d": "The test ignores the digits on which they agree. It sees only wins and losses.",
    },
)


@question(
    points=2,
    hints=[
        "`cdist` of the rows with themselves gives every distance. Where is a row's distance to itself?",
        "Sort each row of distances. The row itself comes first, and you still need k voters after it.",
    ],
)
def accuracy_without_self(rng, size):
    k = 1 + 2 * int(rng.integers(2 if size > 7 else 0, 1 + min(size // 2, 3)))
    while True:
        rows = rng.choice(len(POINTS), 3 + 3 * size, replace=False)
        for _ in range(50):
            gaps = np.diff(np.sort(cdist(POINTS[rows], POINTS[rows]))[:, : k + 2])
            # The gap after kth place is wide enough that rounding distances changes no vote.
            close_calls = np.flatnonzero((gaps.min(axis=1) < 1e-6) | (gaps[:, k] < 2e-3))
            if len(close_calls):
                rows[rng.choice(close_calls)] = rng.integers(len(POINTS))
            elif min(sum(LABELS[rows] == 2), sum(LABELS[rows] == 7)) >= 2:
                return POINTS[rows], LABELS[rows], k


@accuracy_without_self.reference
def _(X, y, k):
    return np.mean(cross_val_predict(KNeighborsClassifier(k), X, y, cv=LeaveOneOut()) == y)


def accuracy_of_places(X, y, start, stop):
    """The accuracy when these places in each row's queue vote. Place 0 is the row itself."""
    votes = y[cdist(X, X).argsort()[:, start:stop]] == 7
    return np.mean((2 * votes.sum(axis=1) > stop - start) == (y == 7))


@accuracy_without_self.mistake("This is the training accuracy: each row still votes for itself.")
def _(X, y, k):
    return accuracy_of_places(X, y, 0, k)


@accuracy_without_self.mistake(
    "You dropped the row's own vote but did not replace it, which leaves only k - 1 voters."
)
def _(X, y, k):
    return accuracy_of_places(X, y, 1, k)


@accuracy_without_self.mistake("Only the nearest other row has voted, whatever `k` is.")
def _(X, y, k):
    return accuracy_of_places(X, y, 1, 2)


@accuracy_without_self.mistake("Only the kth neighbour has voted. Take the majority of all k.")
def _(X, y, k):
    return accuracy_of_places(X, y, k, k + 1)


@question(
    points=2,
    hints=[
        "Start from the closest possible victory, and turn one loss into a win at a time.",
        "`binomtest` gives the p-value of each split. Stop at the first that is small enough.",
        "The question asks for the lead. How many losses go with that number of wins?",
    ],
)
def convincing_lead(rng, size):
    # A p-value here is a whole number over a power of 2, so it never equals one of these levels.
    level = float(rng.choice([0.01, 0.02, 0.05, 0.1]))
    if size == 2:  # so few disagreements that only winning them all will do
        return int(np.ceil(np.log2(2 / level))), level
    if size == 10:  # the p-value that comes closest from below, which rounding would spoil
        m = np.arange(8, 100)
        return int(m[binom.cdf(most_losses(m, level / 2), m, 0.5).argmax()]), level
    return int(rng.integers(8, 4 + 8 * size)), level


def most_losses(m, level):
    """The most losses whose lower tail has a chance below the level."""
    return binom.ppf(level, m, 0.5) - 1


@convincing_lead.reference
def _(m, level):
    return m - 2 * most_losses(m, level / 2)


@convincing_lead.mistake("This is the number of wins. The lead is wins minus losses.")
def _(m, level):
    return m - most_losses(m, level / 2)


@convincing_lead.mistake("Your test is one-sided. An uneven split in either direction counts.")
def _(m, level):
    return m - 2 * most_losses(m, level)


@convincing_lead.mistake(
    "You used the chance of exactly this split. A p-value adds in every split that is more uneven."
)
def _(m, level):
    wins = np.arange(m // 2 + 1, m + 1)
    return 2 * wins[2 * binom.pmf(wins, m, 0.5) < level].min() - m


@convincing_lead.mistake("Your search stops short of winning all `m`, which may be the only way.")
def _(m, level):
    losses = most_losses(m, level / 2)
    return m - 2 * losses if losses else None


@convincing_lead.mistake("This is the last lead that fails. You want the first that succeeds.")
def _(m, level):
    return m - 2 * most_losses(m, level / 2) - 2


@convincing_lead.mistake(
    "This is a defeat. The test is two-sided, so try only splits with more wins than losses."
)
def _(m, level):
    return -m


@convincing_lead.mistake(
    "You used the chi-squared approximation, which can be a step out. Use the exact binomial test."
)
def _(m, level):
    leads = np.arange(2 - m % 2, m + 3, 2)
    return leads[chi2.sf((leads - 1) ** 2 / m, 1) < level].min()
