from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0005_reply_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="incoming",
            name="is_to_bare_address",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="letter",
            name="is_accepted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="replytoken",
            name="used_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="thread",
            name="untold_after",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="letter",
            name="kind",
            field=models.CharField(
                choices=[
                    ("notice", "Notice"),
                    ("reminder", "Reminder"),
                    ("invitation", "Invitation"),
                    ("announcement", "Announcement"),
                    ("receipt", "Receipt"),
                    ("answer", "Answer"),
                    ("correction", "Correction"),
                    ("fresh-answer", "Fresh Answer"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="replytoken",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("play", "Play"),
                    ("ahead", "Ahead"),
                    ("resign", "Resign"),
                    ("digest", "Digest"),
                    ("new-match", "New Match"),
                    ("menu", "Menu"),
                ],
                max_length=10,
            ),
        ),
    ]
