from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="notify_by",
            field=models.CharField(
                choices=[
                    ("both", "Push, and mail if I do not open it"),
                    ("push", "Push only"),
                    ("mail", "Mail only"),
                ],
                db_default="both",
                default="both",
                max_length=10,
                verbose_name="tell me by",
            ),
        ),
    ]
