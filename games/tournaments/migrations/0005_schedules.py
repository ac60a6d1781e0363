"""Start times, places and series."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_copy_rulings_to_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="latest_in_series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="places",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="repeat",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Never"),
                    ("daily", "Every day"),
                    ("weekly", "Every week"),
                    ("fortnightly", "Every two weeks"),
                    ("monthly", "Every month"),
                    ("on-start", "Whenever the last one starts"),
                ],
                default="",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="series_start",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="signups_open_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="sign-ups open"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="start time"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_when_full",
            field=models.BooleanField(default=True, verbose_name="start as soon as it is full"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="time_zone",
            field=models.CharField(default="UTC", max_length=64),
        ),
        migrations.AddField(
            model_name="tournament",
            name="unattended",
            field=models.IntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invite", "Writing invitations"),
                    ("mail-terms", "Telling the entrants what has changed"),
                    ("start", "Starting the tournament"),
                    ("draw", "Drawing"),
                    ("set-tables", "Setting up the rounds"),
                    ("give-accounts", "Making accounts"),
                    ("mail-round", "Writing to the entrants"),
                    ("start-matches", "Starting matches"),
                    ("nudge", "Nudging tables"),
                    ("extend", "Extending clocks"),
                    ("adjudicate", "Handing tables to stand-ins"),
                    ("apply-deadlines", "Handing overdue tables to stand-ins"),
                    ("advance", "Advancing the tournament"),
                    ("rank", "Ranking the entrants"),
                    ("mail-ranks", "Writing the final ranks to the entrants"),
                    ("call-off", "Telling the entrants that it is off"),
                    ("delete", "Deleting the tournament"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="all_at_once",
            field=models.BooleanField(default=True, verbose_name="start all of a league at once"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="bank_seconds",
            field=models.IntegerField(default=0, verbose_name="spare time (bank)"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="holiday_days",
            field=models.IntegerField(default=7, verbose_name="holiday allowance"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="open_signups",
            field=models.BooleanField(default=False, verbose_name="open sign-ups"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="round_seconds",
            field=models.IntegerField(default=2592000, verbose_name="time for a round"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="turn_seconds",
            field=models.IntegerField(blank=True, null=True, verbose_name="time for a turn"),
        ),
    ]
