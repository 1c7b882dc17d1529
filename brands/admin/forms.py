import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile

from brands.images.converter import Converter
from brands.importing.files import read_upload
from brands.importing.importer import new_logo
from brands.limits import LARGEST_FILE, MB, MOST_FILES, Unusable
from brands.models import LONGEST_NAME, Brand, Deck, Logo
from brands.names import clean_aliases, clean_name, name_from_file, printable
from games.answers import answer_key

FORMATS = f"PNG, JPEG, WebP, AVIF, GIF, HEIC or SVG, up to {LARGEST_FILE // MB} MB."


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **options)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        try:
            return clean_name(typed) if typed else ""
        except Unusable as reason:
            raise ValidationError(str(reason)) from None


class AliasesField(forms.Field):
    """Commas separate aliases, unless there is a |, which lets an alias hold a comma."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "".join(f"{alias} | " for alias in value) if "," in "".join(value) else ", ".join(value)

    def to_python(self, value: Any) -> list[str]:
        typed = value or ""
        try:
            return clean_aliases(typed.split("|") if "|" in typed else re.split("[,，、]", typed))
        except Unusable as reason:
            raise ValidationError(str(reason)) from None


class ConvertedUpload(SimpleUploadedFile):
    """Stands in for an upload, so that the slow work is over before the admin opens its transaction."""

    def __init__(self, upload: "UploadedFile[Any]") -> None:
        super().__init__(upload.name or "", b"")
        self.logo: Logo | None = None
        self.refusal = ""
        try:
            with Converter() as converter:
                self.logo = new_logo(read_upload(upload), converter)
        except Unusable as reason:
            self.refusal = f"{printable(upload.name or '')}: {reason}"


class BrandForm(forms.ModelForm[Brand]):
    image = forms.FileField(allow_empty_file=True, help_text=FORMATS)
    name = NameField(required=False, help_text="The right answer. Leave it empty to use the file's name.")
    aliases = AliasesField(
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text="Other right answers, separated by commas. Case, accents, spaces and punctuation never matter.",
    )

    class Meta:
        model = Brand
        fields = ["deck", "name", "aliases", "active"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "image" in self.fields:
            self.fields["image"].required = self.instance.pk is None

    def clean_image(self) -> ConvertedUpload | None:
        upload: ConvertedUpload | None = self.cleaned_data["image"]
        if upload is not None and upload.refusal:
            raise ValidationError(upload.refusal)
        return upload

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("name") == "":
            upload = values.get("image")
            try:
                values["name"] = NameField().clean(name_from_file(upload.name) if upload else "")
            except ValidationError as error:
                self.add_error("name", error)
        if "name" in values and "deck" in values:
            twin = values["deck"].brands.filter(key=answer_key(values["name"])).exclude(pk=self.instance.pk).first()
            if twin:
                self.add_error("name", same_name_as(twin.name))
        return values


def same_name_as(other: str) -> str:
    return f"This deck already has “{other}”, and a guess could not tell the two apart."


class _ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class _ManyFilesField(forms.Field):
    widget = _ManyFilesInput({"data-most-files": MOST_FILES})


class UploadForm(forms.Form):
    deck = forms.ModelChoiceField(Deck.objects.all(), required=False, label="Add to", empty_label="A new deck")
    title = forms.CharField(label="New deck", required=False, max_length=60, help_text="Its title, such as Animals.")
    logos = _ManyFilesField(
        label="Files",
        help_text=f"Pictures ({FORMATS.rstrip('.')} each), or a zip of up to {MOST_FILES:,} files and 1 GB.",
        error_messages={"required": "Choose some pictures or a zip."},
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("deck") and self.cleaned_data.get("title"):
            self.add_error("title", "Choose a deck above or name a new one here, but not both.")
        return self.cleaned_data


class TileForm(forms.Form):
    """One brand in the grid."""

    name = NameField()
    aliases = AliasesField(required=False)
    active = forms.BooleanField(required=False)

    def __init__(self, brand: Brand, data: Any = None) -> None:
        initial = {"name": brand.name, "aliases": brand.aliases, "active": brand.active}
        super().__init__(data, initial=initial, prefix=str(brand.pk), label_suffix="")
        self.brand = brand
