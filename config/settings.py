"""Django's settings. What an operator can change comes from the environment (docs/running.md)."""

from email.utils import formataddr
from pathlib import Path
from urllib.parse import urlsplit

import font_fredoka_one
from corsheaders.defaults import default_headers

from config.environment import mail, variables
from config.environment.home import home_folder, last_address, secret_key

SPYHOP_HOME = home_folder()
SPYHOP_URL = variables.site_url()
# The path under which the site is served, such as "/games", or "" at the root.
SITE_PATH = urlsplit(SPYHOP_URL).path
# For links that are made with no request to go by.
PUBLIC_URL = SPYHOP_URL or last_address(SPYHOP_HOME)
SPYHOP_SITE_NAME = variables.site_name()
SPYHOP_CONTACT = variables.address("SPYHOP_CONTACT")[1]
SPYHOP_ACCESS = variables.word("SPYHOP_ACCESS", "open", "members")
SPYHOP_RATE_LIMIT = variables.switch("SPYHOP_RATE_LIMIT", default=True)
SPYHOP_PROXIES = variables.count("SPYHOP_PROXIES")
SPYHOP_METRICS_TOKEN = variables.text("SPYHOP_METRICS_TOKEN")
SPYHOP_WEBHOOK_NETWORKS = variables.networks("SPYHOP_WEBHOOK_NETWORKS")
REDIS_URL = variables.redis_url()

# Seconds that a bot may think about one move, and code to run in place of a level.
BOT_SECONDS = 5.0
EXPERT_SECONDS = 60.0
BOT_OVERRIDES: dict[str, str] = {}

SECRET_KEY = variables.text("SPYHOP_SECRET_KEY") or secret_key(SPYHOP_HOME)
DEBUG = False
# Links that outlive a request are made from SPYHOP_URL, so any name may reach the service.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [SPYHOP_URL.removesuffix(SITE_PATH)] if SPYHOP_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SPYHOP_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(SPYHOP_URL).netloc or None
SECURE_HSTS_SECONDS = 180 * 86_400 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains and for preloading would bind a club's other sites, which is not ours to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers log an error when this header comes over plain HTTP, as it does on a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
CSRF_FAILURE_VIEW = "games.web.error_pages.csrf_failure"
NOT_FOUND_VIEW = "games.web.error_pages.not_found"
TOO_MANY_REQUESTS_VIEW = "games.web.error_pages.too_many_requests"
# A guest's seat lives in this cookie.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
GUESTS_COOKIE_NAME = "guests"
# Signing in replaces the session and CSRF cookies, so neither can tell that a browser is the same.
BROWSER_COOKIE_NAME = "spyhop_browser"
if SITE_PATH:
    FORCE_SCRIPT_NAME = SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = SITE_PATH
    # The site at the host's root may be Django's too, and its cookies would win over ours.
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "spyhop_sessionid", "spyhop_csrftoken"
    GUESTS_COOKIE_NAME, BROWSER_COOKIE_NAME = "spyhop_guests", "spyhop_path_browser"
    # The cookie for messages can be given neither a name nor a path.
    MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
MAX_BODY_BYTES = 64 * 1024
MAX_MAIL_BYTES = 10 * 1024 * 1024
# For a webhook, which carries a mail encoded once more. The gateway holds other requests to less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * MAX_MAIL_BYTES

DATABASES = {"default": variables.database(SPYHOP_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Redis is shared by every database number, so two sites on one server need names of their own.
REDIS_PREFIX = f"spyhop:{DATABASES['default']['NAME']}:"

# Each may have `urls.py`, `tasks.py`, `housekeeping.py` and `monitoring.py`, which are found
# by name and taken in this order. The first has the busiest routes.
SPYHOP_APPS = [
    "games.matches",
    "games.idempotency",
    "accounts",
    "games.variants",
    "games.pairings",
    "games.analysis",
    "exports",
    "games.notices",
    # Before mail, so that mail finds the push that goes ahead of it.
    "games.notices.push",
    "games.notices.webhooks",
    "games.mail",
    "games.tournaments",
    "games.archive",
    "games.moderation",
    "games.members",
    "games.web",
    "config.operations",
]
INSTALLED_APPS = [
    "config.apps.ServiceConfig",
    *SPYHOP_APPS,
    "unfold.apps.BasicAppConfig",
    "config.apps.LazyAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
# The API has no use for sessions, and compressing would break its streams.
# Most moves skip this chain and get only its headers: see "Batches" in docs/architecture.md.
API_MIDDLEWARE = [
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "games.common.api.rate_headers.add_rate_headers",
    "games.common.api.ignored_parameters.name_ignored_parameters",
    "accounts.members_only.ApiGate",
]
MIDDLEWARE = [
    # Requests under /api/ go no further here, but through API_MIDDLEWARE.
    "config.server.api_middleware.divert_api",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.web.middleware.double_submit.answer_repeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.web.middleware.lost_sessions.restore_lost_sessions",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.middleware.page_headers.add_page_headers",
    "accounts.middleware.use_browser_time_zone",
    "accounts.middleware.remember_guests",
    "accounts.members_only.PageGate",
    "games.web.middleware.suspended_players.StopSuspendedPlayers",
]
ROOT_URLCONF = "config.urls"
GATEWAY_LISTENER_HUB = "games.matches.live.listeners.hub"
GATEWAY_CALLER = "accounts.callers.identify_caller"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["games.common.site_identity"],
        },
    }
]

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
ACCOUNT_ADAPTER = "accounts.sign_in.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# Addresses are proved by our own mailed codes, which have no link for a forged Host to redirect.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password"}
# A guest is signed in, and may still want the sign-in page.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SPYHOP_SITE_NAME}] "
ACCOUNT_RATE_LIMITS: dict[str, str] | bool = SPYHOP_RATE_LIMIT and {"manage_email": "3/m/user"}
# Those limits are counted here, for all web processes, and whether or not Redis is up.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

_name, _sender = variables.address("SPYHOP_MAIL_FROM")
DEFAULT_FROM_EMAIL = formataddr((_name or SPYHOP_SITE_NAME, _sender or "spyhop@localhost"))
SPYHOP_REPLY_TO = variables.address("SPYHOP_REPLY_TO")[1] or _sender or "turn@localhost"
SPYHOP_PLUS_ADDRESSING = variables.switch("SPYHOP_PLUS_ADDRESSING", default=True)
SPYHOP_NOTICE_DELAY = variables.seconds("SPYHOP_NOTICE_DELAY", default=120)
SPYHOP_IMAP_URL = variables.url("SPYHOP_IMAP_URL", "imaps", "imap")
SPYHOP_IMAP_SECONDS = variables.seconds("SPYHOP_IMAP_SECONDS", default=20, least=1)
SPYHOP_MAIL_A_DAY = variables.count("SPYHOP_MAIL_A_DAY")
ANYMAIL = mail.anymail()
EMAIL_BACKEND = "games.mail.outbound.outbox_backend.OutboxBackend"
EMAIL_TIMEOUT = 10
globals().update(mail.mail_server())

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = f"{SITE_PATH}/static/"
STATICFILES_DIRS = [("fonts", Path(font_fredoka_one.font_files["FredokaOne"]).parent)]
# Static files are served from the installed packages, so nothing has to be collected.
WHITENOISE_USE_FINDERS = True

UNFOLD = {
    "SITE_TITLE": SPYHOP_SITE_NAME,
    "SITE_HEADER": SPYHOP_SITE_NAME,
    "SITE_URL": f"{SITE_PATH}/",
    "SITE_ICON": f"{STATIC_URL}web/icon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}web/icon.svg"}],
    "STYLES": [f"{STATIC_URL}tournaments/desk.css"],
    "SCRIPTS": [f"{STATIC_URL}web/double_tap.js"],
    "SHOW_HISTORY": False,
    "COLORS": {
        "primary": {
            str(weight): f"oklch({lightness}% .11 243)"
            for weight, lightness in zip(
                (50, *range(100, 1000, 100), 950),
                (97, 94, 89, 82, 72, 60, 50, 45, 39, 33, 25),
                strict=True,
            )
        }
    },
}

# Other origins may call the API because it reads no cookie. Never set CORS_ALLOW_CREDENTIALS.
_origins = variables.origins("SPYHOP_API_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = _origins is None
CORS_ALLOWED_ORIGINS = _origins or []
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_HEADERS = [*default_headers, "cache-control", "idempotency-key", "last-event-id"]
CORS_EXPOSE_HEADERS = [
    *("Allow", "Content-Disposition", "Location", "Retry-After", "WWW-Authenticate"),
    *("Idempotent-Replayed", "Ignored-Parameters", "Parameter-Warnings", "Record-Count"),
    *("RateLimit-Name", "RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"),
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_THROTTLE_CLASSES": ["accounts.authentication.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.common.api.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.common.api.formats.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.common.api.formats.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": "rest_framework.metadata.SimpleMetadata",
    "EXCEPTION_HANDLER": "games.common.api.errors.answer_exception",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": SPYHOP_SITE_NAME,
    "DESCRIPTION": "Play turn-based whale games. Make a token in Settings, then press Authorize.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVERS": [{"url": SITE_PATH}] if SITE_PATH else [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": f"{STATIC_URL}web/icon.svg",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "GET_LIB_DOC_EXCLUDES": "config.openapi.hook.base_classes",
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "games.common.api.openapi.add_answers",
        "games.matches.rest.title_schemas.add_titles",
        "config.openapi.hook.finish",
        "games.common.api.openapi_headers.add_headers",
        "accounts.authentication.describe_scopes",
    ],
}

_logs_requests = variables.switch("SPYHOP_LOG_REQUESTS", default=False)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "ours": {
            "()": "config.operations.logs.Formatter",
            "as_json": variables.word("SPYHOP_LOG_FORMAT", "text", "json") == "json",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "ours"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is an answer, not a fault, and its path may hold a sign-in link.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "spyhop.requests": {"level": "INFO" if _logs_requests else "WARNING"},
        "django.security": {"level": "CRITICAL"},
    },
}
