import pickle

import pytest

import kinetype


def test_a_template_takes_a_variant_a_list_and_a_number():
    scene, unheld = (
        kinetype.Scene("list", {"title": "T", "items": ["a", "b"], "hold": hold}, variant="tall") for hold in (8, 0)
    )
    for copy in (scene, pickle.loads(pickle.dumps(scene))):
        assert (copy.size, copy.duration) == ((1080, 1920), pytest.approx(unheld.duration + 8))
        assert "".join(character["text"] for character in copy.characters) == "T1a2b"


def test_a_wrong_value_or_variant_is_refused():
    with pytest.raises(kinetype.InputError, match="brand"):
        kinetype.Scene("list", {"brand": "nope"})
    with pytest.raises(kinetype.InputError, match="tall"):
        kinetype.Scene("list", variant="tal")
