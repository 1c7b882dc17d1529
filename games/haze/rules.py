from games import Game


class Haze(Game[None, None]):
    name = "haze"
    title = "Civil Haze"
    position = 5
