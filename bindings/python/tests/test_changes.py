import kinetype


def test_a_title_counts():
    title = kinetype.Title("$1,000", "count:duration=2,easing=linear")
    assert [title.texts(time) for time in (0, 1, 2)] == [["$0"], ["$500"], ["$1,000"]]


def test_a_title_goes_through_its_texts():
    title = kinetype.Title("a", then=["{b}", "c"], change="morph", change_duration=0.5, stay=1, caret=True)
    assert title.duration == 4
    assert [title.texts(time) for time in (0.5, 2, 4)] == [["a"], ["{b}"], ["c"]]
