"""Django's settings. What an operator can change comes from the environment (docs/running.md)."""

from config import environment
from config.home import home_folder, secret_key

SPYHOP_HOME = home_folder()
SPYHOP_URL = environment.url("SPYHOP_URL", "http", "https").rstrip("/")
SPYHOP_RATE_LIMIT = environment.switch("SPYHOP_RATE_LIMIT", default=True)
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")

# Seconds that a bot may think about one move, and code to run in place of a level.
BOT_SECONDS = 5.0
BOT_OVERRIDES: dict[str, str] = {}

SECRET_KEY = environment.text("SPYHOP_SECRET_KEY") or secret_key(SPYHOP_HOME)
DEBUG = False
# Links that outlive a request are made from SPYHOP_URL, so any name may reach the service.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [SPYHOP_URL] if SPYHOP_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SPYHOP_URL.startswith("https:")
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

DATABASES = {"default": environment.database(SPYHOP_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Redis is shared by every database number, so two sites on one server need names of their own.
REDIS_PREFIX = f"spyhop:{DATABASES['default']['NAME']}:"

INSTALLED_APPS = [
    "config.apps.ServiceConfig",
    "accounts",
    "games.matches",
    "exports",
    "games.web",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

AUTH_USER_MODEL = "accounts.Player"
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
# Static files are served from the installed packages, so nothing has to be collected.
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_THROTTLE_CLASSES": ["accounts.limits.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.matches.rest.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.matches.rest.formats.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.matches.rest.formats.FirstChoice",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": "rest_framework.metadata.SimpleMetadata",
    "EXCEPTION_HANDLER": "games.matches.rest.errors.answer_exception",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Spyhop",
    "DESCRIPTION": "Play turn-based whale games. Get a token with `spyhop adduser`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/web/icon.svg",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "POSTPROCESSING_HOOKS": ["games.matches.rest.schema.add_components"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is an answer, not a fault, and its path may hold a sign-in link.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
