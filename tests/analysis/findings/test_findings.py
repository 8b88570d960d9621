"""Which findings open a document, and how their numbers are worded."""

from faceeater.analysis.findings.finding import Question, headlines
from faceeater.analysis.findings.words import change, listed, rough, share
from faceeater.simcore.stats.estimates import Estimate


def near(value, reach=0.004):
    return Estimate(value, value - reach, value + reach, 5000)


def test_only_the_weightiest_settled_findings_open_a_page():
    question = Question("f", "it", Estimate(0.5, 0.488, 0.5121, 5000))
    answers = [question.unanswered(), *(question.answer(str(weight), "", weight) for weight in range(10))]
    assert [finding.headline for finding in headlines(answers)] == list("98765432")
    assert answers[1].certainty == "Known to within 1.3 pp, from 5,000 games."


def test_headlines_show_no_more_digits_than_are_known():
    assert share(near(0.84502, 0.0004)) == "84.5% (84.4 to 84.6%)"
    assert share(near(0.25, 0.05)) == "25% (20 to 30%)"
    assert share(near(0.000008, 0.000004)) == "almost none (below 0.01%)"
    assert change(near(-0.05123, 0.0001)) == "-5.1 pp (-5.2 to -5.1 pp)"
    assert rough(near(0.2537)) == "25%"
    assert rough(near(0.0123, 0.0004)) == "1.2%"
    assert rough(near(1234, 400), percent=False) == "1,200"
    assert [listed("ABCDE"[:n]) for n in (1, 2, 4, 5)] == [
        "A",
        "A and B",
        "A, B, C and D",
        "A, B, C and 2 more",
    ]
