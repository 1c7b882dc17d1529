import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='ReplayPiece',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('start', models.PositiveBigIntegerField()),
                ('frames', models.BinaryField()),
                ('room', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='replay_pieces', to='lobby.roomrecord')),
            ],
            options={
                'default_permissions': (),
                'constraints': [models.UniqueConstraint(fields=('room', 'start'), name='one_piece_at_each_start')],
            },
        ),
        migrations.RunSQL(
            'INSERT INTO lobby_replaypiece (room_id, start, frames)'
            ' SELECT code, 0, replay FROM lobby_roomrecord WHERE length(replay) > 0',
            migrations.RunSQL.noop,
        ),
        migrations.RemoveField(
            model_name='roomrecord',
            name='replay',
        ),
    ]
