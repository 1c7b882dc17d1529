from django.urls import path

from brands import api, views
from games.pictures import ADDRESS_PREFIX

urlpatterns = [
    path("api/GetRandomBrands", api.random_brands),
    path("api/GetRandomBrands/", api.random_brands),
    path("api/logos/<int:logo_id>", api.linked_logo),
    path(f"{ADDRESS_PREFIX.removeprefix('/')}<slug:ticket>", views.round_logo),
]
