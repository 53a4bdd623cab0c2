import pytest
from matplotlib.colors import to_hex

from mlcourse import plots

TREE = {
    "counts": {"stay": 6, "go": 4},
    "feature": "sky",
    "branches": {
        ("rain", "snow"): {"counts": {"stay": 5}},
        ("sun",): {
            "counts": {"stay": 1, "go": 4},
            "feature": "windy",
            "branches": {(False,): {"counts": {"go": 4}}, (True,): {"counts": {"stay": 1}}},
        },
    },
}


def boxes(tree):
    return {text.get_text(): text for text in plots.tree_diagram(tree).texts}


def test_questions_stand_above_and_between_their_answers():
    places = {words: text.get_position() for words, text in boxes(TREE).items()}
    assert places["sky?"] == (0.75, 0)
    assert places["→ stay\n0 go\n5 stay"] == (0, -1)
    assert places["windy?"] == (1.5, -1)
    assert places["→ go\n4 go\n0 stay"] == (1, -2)
    assert places["→ stay\n0 go\n1 stay"] == (2, -2)
    assert [places[levels][0] for levels in ["rain, snow", "sun", "False", "True"]] == [
        0,
        1.5,
        1,
        2,
    ]


def test_a_leaf_takes_the_colour_of_its_prediction():
    drawn = boxes(TREE)
    leaves = [drawn["→ go\n4 go\n0 stay"], drawn["→ stay\n0 go\n5 stay"]]
    edges = [to_hex(leaf.get_bbox_patch().get_edgecolor()).upper() for leaf in leaves]
    assert edges == list(plots.COLORS[:2])


def test_a_root_alone_is_drawn_with_its_labels_as_written():
    assert list(boxes({"counts": {"a, b": 2, "c": 1}})) == ["→ a, b\n2 a, b\n1 c"]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([1, 2], "Every node must be a dict"),
        ({"counts": {}}, "must hold some rows"),
        ({"counts": {"a": 1}, "branches": {("x",): TREE}}, 'must have a "feature"'),
        (TREE | {"branches": {("x",): "leaf"}}, "Every node must be a dict"),
    ],
)
def test_bad_input_gets_a_plain_error(tree, message):
    with pytest.raises(ValueError, match=message):
        plots.tree_diagram(tree)
