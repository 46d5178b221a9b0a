from adniflow.report.views import prose


def test_backticks_become_code_and_the_rest_stays_text():
    assert prose("Set `a<b` <i>") == "Set <code>a&lt;b</code> &lt;i&gt;"
