"""`python -m tests.support.hasty_haze serve …` is the arcade with Civil Haze's weather in a test's hands.

There are no countdowns, and no fog until the file that STORM_FILE names exists. Then a run ends within seconds.
"""

import os
from pathlib import Path

from arcade.cli import main
from games.haze import fog
from games.haze.rules import Haze

usual_drift = fog.drift


def drift(world, tick, dice):
    if not Path(os.environ["STORM_FILE"]).exists():
        return False
    world.next_cloud = min(world.next_cloud, tick)
    return usual_drift(world, tick, dice)


if __name__ == "__main__":
    fog.drift, fog.FIRST_SPEED, fog.FIRST_RADIUS = drift, 30, 600
    Haze.countdown_seconds = Haze.resume_seconds = 0
    main()
