import json


def test_the_load_test_plays_brand_race_on_the_default_deck(cluster):
    arguments = ["--url", cluster.webs[0].url, "--game", "brandrace", "--matches", "3", "--seconds", "2", "--json"]
    finished = cluster.run("loadtest", *arguments)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    report = json.loads(finished.stdout)
    assert (report["matches_started"], report["errors"]) == (3, 0)
    assert report["inputs"] > 0
    assert report["input_p99_ms"] > 0
