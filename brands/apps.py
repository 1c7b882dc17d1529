from django.apps import AppConfig

from games.providers import PROVIDERS


class BrandsConfig(AppConfig):
    name = "brands"

    def ready(self) -> None:
        from brands.provider import BrandProvider

        PROVIDERS["brands"] = BrandProvider()
