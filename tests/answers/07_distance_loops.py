"""Answers to exercises 07, written with plain loops, lists and math."""

import math

changed_neighbor = "d"
zero_between_pixels = "b"


def route_length(points):
    total = 0
    for i in range(1, len(points)):
        total += math.dist(points[i - 1], points[i])
    return total


def distances_to_image(images, query):
    distances = []
    for image in images:
        total = 0
        for row in range(len(query)):
            for column in range(len(query[0])):
                total += (int(image[row][column]) - int(query[row][column])) ** 2
        distances.append(math.sqrt(total))
    return distances


def nearest_rival(table):
    digits = table.to_dict("records")
    distances = []
    for digit in digits:
        nearest = math.inf
        for other in digits:
            if other["label"] != digit["label"]:
                distance = math.hypot(digit["x1"] - other["x1"], digit["x2"] - other["x2"])
                nearest = min(nearest, distance)
        distances.append(nearest)
    return distances


def next_join_height(points, groups):
    between = {}
    for i in range(len(points)):
        for j in range(len(points)):
            if groups[i] < groups[j]:
                pair = (groups[i], groups[j])
                between.setdefault(pair, []).append(math.dist(points[i], points[j]))
    return min(sum(distances) / len(distances) for distances in between.values())


def distances_from_dots(dots):
    matrix = []
    for i in range(len(dots)):
        row = []
        for j in range(len(dots)):
            row.append(math.sqrt(dots[i][i] - dots[i][j] - dots[j][i] + dots[j][j]))
        matrix.append(row)
    return matrix
