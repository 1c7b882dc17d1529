from games import Game


class BrandQuiz(Game[None, None]):
    name = "brandquiz"
    title = "Brand Race for everybody"
    listed = False
    provider = "brands"
