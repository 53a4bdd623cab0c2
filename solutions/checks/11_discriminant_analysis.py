"""Checks for set 11: discriminant analysis."""

from itertools import combinations_with_replacement

import numpy as np
from scipy.integrate import quad
from scipy.linalg import helmert
from scipy.spatial.distance import cdist, mahalanobis
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from mlcourse import datasets
from mlcourse.grading import Choice, question

CANCER = datasets.load_breast_cancer()


@question(
    hints=[
        "Write out a 3 × 3 covariance matrix. How many different numbers can it hold?",
        "Count the diagonal and one triangle. Then ask how many matrices each method has.",
    ]
)
def covariance_unknowns(rng, size):
    return int(rng.integers(2, 3 + 3 * size)), int(rng.integers(2, 4 + size))


@covariance_unknowns.reference
def _(features, classes):
    pairs = list(combinations_with_replacement(range(features), 2))
    separate = [pair for _ in range(classes) for pair in pairs]
    return len(pairs), len(separate), sum(i == j for i, j in separate)


@covariance_unknowns.mistake(
    "You counted every entry, but the matrix is symmetric: each covariance appears twice."
)
def _(p, k):
    return p * p, k * p * p, k * p


@covariance_unknowns.mistake("You counted the pairs of features, but left out the variances.")
def _(p, k):
    return p * (p - 1) // 2, k * p * (p - 1) // 2, k * p


@covariance_unknowns.mistake("Naive Bayes does not pool: each class has its own variances.")
def _(p, k):
    return p * (p + 1) // 2, k * p * (p + 1) // 2, p


def covariance_matrix(rng, features):
    """Draw whole numbers, with every eigenvalue at least 1 and no covariance of zero."""
    while True:
        root = rng.integers(-1, 3, (features, features))
        matrix = root @ root.T + np.eye(features)
        if matrix.all():
            return matrix


@question(
    hints=[
        "A covariance is a sum of products of deviations, divided by something. Recover each sum.",
        "Add the classes' sums, and divide once, by the total number of rows.",
    ]
)
def pool_summaries(rng, size):
    classes, features = 2 + size // 4, 2 + size // 6
    covariances = np.array([covariance_matrix(rng, features) for _ in range(classes)])
    return covariances, rng.choice(np.arange(4, 8 + 4 * size), classes, replace=False)


@pool_summaries.reference
def _(covariances, counts):
    # Helmert's contrasts are orthonormal and sum to zero, so these rows have just those summaries.
    rows = [
        np.sqrt(n - 1) * helmert(n)[: len(matrix)].T @ np.linalg.cholesky(matrix).T + k
        for k, (matrix, n) in enumerate(zip(covariances, counts, strict=True))
    ]
    labels = np.repeat(range(len(counts)), counts)
    return LinearDiscriminantAnalysis(solver="lsqr").fit(np.vstack(rows), labels).covariance_


@pool_summaries.mistake(
    "You gave every class the same say. A class with more rows counts for more."
)
def _(covariances, counts):
    return covariances.mean(axis=0)


@pool_summaries.mistake(
    "You multiplied each matrix by its number of rows, but it had been divided by one fewer."
)
def _(covariances, counts):
    return np.average(covariances, axis=0, weights=counts)


@pool_summaries.mistake("You divided by n − K, as many books do. Here the divisor is n.")
def _(covariances, counts):
    return np.average(covariances, axis=0, weights=counts - 1)


crossed_clouds = Choice(
    hints=[
        "Write down the two covariance matrices. In which entries do they differ?",
        "Which methods give each class its own value for those entries?",
    ],
    reasons={
        "a": "Only QDA gives each class its own correlation, and nothing else differs.",
        "b": "Naive Bayes looks at one feature at a time, and each alone is the same in both classes.",
        "c": "LDA pools the two correlations, so it gives both classes the same description.",
        "d": "Equal means leave LDA with nothing, but the two clouds still cover different ground.",
    },
)


def pooled(grades, malignant):
    return LinearDiscriminantAnalysis(solver="lsqr").fit(grades, malignant).covariance_


def likelier_class(malignant, apart):
    """The class that LDA predicts, given the Mahalanobis distances to the two means."""
    return np.argmax(np.log(np.bincount(malignant)) - apart**2 / 2, axis=-1)


def distances(grades, malignant, case, covariance):
    means = [grades[malignant == label].mean(axis=0) for label in (0, 1)]
    return np.array([mahalanobis(case, mean, np.linalg.inv(covariance)) for mean in means])


@question(
    points=2,
    hints=[
        "You need each class's mean, and the covariance of the rows' deviations from their own mean.",
        "The squared distance is the exponent of the Gaussian density, without its factor of −½.",
    ],
)
def strangeness(rng, size):
    columns = ["thickness", "size_uniformity", "shape_uniformity"][: 2 + size // 5]
    while True:
        rows = CANCER.groupby("malignant").sample(2 + size, random_state=rng)
        rows = rows.sample(frac=1, random_state=rng).iloc[1:]  # so that the classes differ in size
        grades, malignant = rows[columns].to_numpy(), rows["malignant"].to_numpy()
        covariance = pooled(grades, malignant)
        if np.linalg.eigvalsh(covariance).min() <= 0.1:
            continue
        cases = rng.integers(1, 11, (1000 if size == 5 else 1, len(columns)))
        if size == 5:  # so near the boundary that the priors tip LDA towards the farther mean
            means = [grades[malignant == label].mean(axis=0) for label in (0, 1)]
            apart = cdist(cases, means, "mahalanobis", VI=np.linalg.inv(covariance))
            cases = cases[likelier_class(malignant, apart) != apart.argmin(axis=1)]
        if len(cases):
            return grades, malignant, cases[0]


@strangeness.reference
def _(grades, malignant, case):
    return distances(grades, malignant, case, pooled(grades, malignant)).min()


@strangeness.mistake("This is the squared distance. Take its square root.")
def _(grades, malignant, case):
    return distances(grades, malignant, case, pooled(grades, malignant)).min() ** 2


@strangeness.mistake(
    "You used the covariance of all the rows. Pooling measures each from its own class's mean."
)
def _(grades, malignant, case):
    return distances(grades, malignant, case, np.cov(grades.T, ddof=0)).min()


@strangeness.mistake("Your covariance has the divisor n − 1, the default of `np.cov`. Use n.")
def _(grades, malignant, case):
    covariance = pooled(grades, malignant) * len(grades) / (len(grades) - 1)
    return distances(grades, malignant, case, covariance).min()


@strangeness.mistake(
    "You chose the nearer mean by Euclidean distance. Choose it by the Mahalanobis distance too."
)
def _(grades, malignant, case):
    nearer = distances(grades, malignant, case, np.eye(len(case))).argmin()
    return distances(grades, malignant, case, pooled(grades, malignant))[nearer]


@strangeness.mistake(
    "You took the class that LDA predicts. The priors can favour the farther mean."
)
def _(grades, malignant, case):
    apart = distances(grades, malignant, case, pooled(grades, malignant))
    return apart[likelier_class(malignant, apart)]


@strangeness.mistake("This is the Euclidean distance, which ignores how the classes are spread.")
def _(grades, malignant, case):
    return distances(grades, malignant, case, np.eye(len(case))).min()


lda_in_centimetres = Choice(
    hints=[
        "Try it with height alone: what happens to a squared deviation divided by the variance?",
        "Deviations in height grow a hundredfold. What happens to each entry of the covariance matrix?",
    ],
    reasons={
        "a": "That would be true of Euclidean distance. LDA measures the gap against the spread.",
        "b": "The variance grows, but the squared deviations grow by exactly the same factor.",
        "c": "Every Mahalanobis distance is unchanged, so every probability is too.",
        "d": "The covariance of height with weight is rescaled as well, so correlation does no harm.",
    },
)


@question(
    points=2,
    hints=[
        "`np.isnan` marks the gaps. What would the model be if those features had never existed?",
        "Keep the known entries of the case and of each mean, and their rows and columns of the matrix.",
        "Score each class with the smaller model, prior included, and turn the scores into probabilities.",
    ],
)
def lda_with_gaps(rng, size):
    classes, features = 2 + size // 5, 2 + size // 3
    case = rng.integers(0, 5, features).astype(float)
    case[rng.choice(features, rng.integers(1, features), replace=False)] = np.nan
    priors = rng.choice(np.arange(1, 6), classes, replace=False)
    means = rng.integers(0, 5, (classes, features)).astype(float)
    return case, priors / priors.sum(), means, covariance_matrix(rng, features)


def posterior(case, priors, means, covariance):
    joint = priors * [multivariate_normal(mean, covariance).pdf(case) for mean in means]
    return joint / joint.sum()


@lda_with_gaps.reference
def _(case, priors, means, covariance):
    keep = np.eye(len(case))[np.isfinite(case)]
    return posterior(keep @ np.nan_to_num(case), priors, means @ keep.T, keep @ covariance @ keep.T)


@lda_with_gaps.mistake("You put zero in the gaps, but a zero is a measurement. Leave them out.")
def _(case, priors, means, covariance):
    return posterior(np.nan_to_num(case), priors, means, covariance)


@lda_with_gaps.mistake(
    "You inverted the whole matrix and then cut it down. Cut it down first: the order matters."
)
def _(case, priors, means, covariance):
    known = np.isfinite(case)
    inverse = np.linalg.inv(covariance)[np.ix_(known, known)]
    return posterior(case[known], priors, means[:, known], np.linalg.inv(inverse))


@lda_with_gaps.mistake("You left out the priors, so every class starts equally likely.")
def _(case, priors, means, covariance):
    known = np.isfinite(case)
    return posterior(
        case[known], np.ones(len(priors)), means[:, known], covariance[np.ix_(known, known)]
    )


@question(
    points=2,
    hints=[
        "The Bayes rule compares one linear score with a cutoff. Read its weights off the log-ratio.",
        "Find that score's mean in each class, and its standard deviation. Now there is one feature.",
        "The cutoff is midway between two bells. How many standard deviations is it from each mean?",
    ],
)
def gaussian_ceiling(rng, size):
    features = 2 + size // 4
    mean = rng.integers(0, 5, features).astype(float)
    return mean, mean + rng.choice([-2, -1, 1, 2], features), covariance_matrix(rng, features)


@gaussian_ceiling.reference
def _(mean_a, mean_b, covariance):
    # In units that make the classes round, add up the likelier class along the line of the means.
    apart = mahalanobis(mean_a, mean_b, np.linalg.inv(covariance))

    def likelier(x):
        return max(norm.pdf(x), norm.pdf(x - apart)) / 2

    return quad(likelier, -10, apart + 10, points=[apart / 2])[0]


@gaussian_ceiling.mistake("You used the whole distance between the means. The cutoff is halfway.")
def _(mean_a, mean_b, covariance):
    return norm.cdf(mahalanobis(mean_a, mean_b, np.linalg.inv(covariance)))


@gaussian_ceiling.mistake(
    "You halved the squared distance between the means. Take its square root first."
)
def _(mean_a, mean_b, covariance):
    return norm.cdf(mahalanobis(mean_a, mean_b, np.linalg.inv(covariance)) ** 2 / 2)


@gaussian_ceiling.mistake(
    "You scored along the line between the means. The best weights allow for the covariance."
)
def _(mean_a, mean_b, covariance):
    gap = mean_b - mean_a
    return norm.cdf(gap @ gap / np.sqrt(gap @ covariance @ gap) / 2)


@gaussian_ceiling.mistake("This is the error rate. The accuracy is the other side of the cutoff.")
def _(mean_a, mean_b, covariance):
    return norm.sf(mahalanobis(mean_a, mean_b, np.linalg.inv(covariance)) / 2)
