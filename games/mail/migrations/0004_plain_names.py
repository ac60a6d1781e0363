from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0003_move_notices"),
    ]

    operations = [
        migrations.RemoveField(model_name="thread", name="told"),
        migrations.RemoveField(model_name="thread", name="reminders"),
        migrations.RenameField(model_name="letter", old_name="matter", new_name="notice_key"),
        # The table keeps its name, by which restoring finds and drops an earlier release's.
        migrations.AlterModelTable(name="block", table="mail_block"),
        migrations.RenameModel(old_name="Block", new_name="Suppression"),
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
                ],
                max_length=12,
            ),
        ),
    ]
