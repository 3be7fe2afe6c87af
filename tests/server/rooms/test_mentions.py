import pytest

from playhall_server.rooms.mentions import NameReplacer


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        ("Will", "I will start at eight", None),
        ("Will", "Will you start? I WILL, with goodwill", None),
        ("May", "May I? You may not", None),
        ("Mark", "Mark my words, he missed the mark", None),
        ("Will", "Will will start, and I trust Will.", "_ will start, and I trust _."),
        ("Will", "gg will! will's turn, @will", "gg _! _'s turn, @_"),
        ("will", "your go, will", "your go, _"),
        ("Zebulon", "zebulon, ZEBULON2 and _Zebulon_", "_, _2 and ___"),
        ("Ada", "Adam is from Canada", None),
        ("Ada", "Ada and Ada Obi", "_ and Ada Obi"),
        ("Ada", "Adaさん、こんにちは", "_さん、こんにちは"),
        ("田中太郎", "昨日は田中太郎さんが勝った", "昨日は_さんが勝った"),
        ("林", "林さんは森林にいる", "_さんは森林にいる"),
        ("민수", "민수가 이겼다", "_가 이겼다"),
        ("สมชาย", "วันนี้สมชายชนะ", "วันนี้_ชนะ"),
        ("Zoë", "hi Zoe\u0308", "hi _"),
        ("(.*)", "who is (.*)?", "who is _?"),
        ("P1", "P1 and P10", "_ and P10"),
    ],
)
def test_a_name_goes_and_ordinary_words_stay(name, said, left):
    assert NameReplacer([name], ["Ada Obi"], "_").replace(said) == (left or said)
