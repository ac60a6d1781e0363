import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0004_plain_names"),
    ]

    operations = [
        # The table keeps its name, by which restoring finds and drops an earlier release's.
        migrations.AlterModelTable(name="ticket", table="mail_ticket"),
        migrations.RenameModel(old_name="Ticket", new_name="ReplyToken"),
        migrations.RenameField(model_name="letter", old_name="ticket", new_name="reply_token"),
        migrations.AlterField(
            model_name="replytoken",
            name="thread",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reply_tokens",
                to="mail.thread",
            ),
        ),
    ]
