"""Django finds this app's commands here."""
