from typing import Any

from django.db import migrations


def use_lz4(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL compresses a large room at each save, and its default method then takes a third of its time."""
    if schema_editor.connection.vendor != "postgresql":
        return
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)")
        if cursor.fetchone():
            for model in ("RoomRecord", "PartyRecord"):
                table = apps.get_model("lobby", model)._meta.db_table
                cursor.execute(f"ALTER TABLE {table} ALTER COLUMN saved SET COMPRESSION lz4")


class Migration(migrations.Migration):
    dependencies = [("lobby", "0008_matches_cut_short")]

    operations = [migrations.RunPython(use_lz4, migrations.RunPython.noop)]
