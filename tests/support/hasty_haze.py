"""`python -m tests.support.hasty_haze serve …` is the arcade with Civil Haze's weather in a test's hands.

There is no fog until the file that STORM_FILE names exists. Then clouds come fast, and a run ends within seconds.
"""

import os
from pathlib import Path

from arcade.cli import main
from games.haze import fog

usual_drift = fog.drift


def drift(world, tick, dice):
    if not Path(os.environ["STORM_FILE"]).exists():
        return False
    world.next_cloud = min(world.next_cloud, tick)
    return usual_drift(world, tick, dice)


if __name__ == "__main__":
    fog.drift, fog.FIRST_SPEED, fog.FIRST_RADIUS = drift, 30, 600
    main()
