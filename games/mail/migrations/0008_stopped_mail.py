from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("mail", "0007_suspended_senders")]

    operations = [
        migrations.RenameField("suppression", "suspended_at", "stopped_at"),
        migrations.RenameField("suppression", "suspended_why", "stopped_why"),
    ]
