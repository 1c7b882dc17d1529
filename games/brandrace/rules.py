from games import Game


class BrandRace(Game[None, None]):
    name = "brandrace"
    title = "Brand Race"
    position = 3
