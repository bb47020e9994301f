"""Every setting. What a school may change is an environment variable, listed in docs/commands.md."""

from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import django_stubs_ext
import environ
from django.utils.functional import SimpleLazyObject

from gecsite.logs import is_news
from gecsite.secret import stored_secret

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = Path(env.str("AKAPEN_DATA_DIR", "") or "~/.local/share/akapen").expanduser().resolve()
MODELS_DIR = DATA_DIR / "models"
REFITS_DIR = DATA_DIR / "importance"
MEDIA_ROOT = DATA_DIR / "uploads"

DEBUG = env.bool("AKAPEN_DEBUG", False)
# Lazy, so that commands which sign nothing leave no data folder behind.
SECRET_KEY = env.str("AKAPEN_SECRET_KEY", "") or SimpleLazyObject(lambda: stored_secret(DATA_DIR / "secret-key"))

# Addresses

SITE_URL = env.str("AKAPEN_URL", "http://127.0.0.1:8000").rstrip("/")
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]", *env.list("AKAPEN_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
BEHIND_HTTPS = SITE_URL.startswith("https:")
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The application

INSTALLED_APPS = [
    "gecsite",
    "corrections",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "corrections.middleware.SignInMiddleware",
    "corrections.middleware.user_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "gecsite.urls"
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
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served straight from the packages, with no collectstatic step
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
TIME_ZONE = env.str("AKAPEN_TIME_ZONE", "") or "UTC"
if TIME_ZONE != "UTC" and TIME_ZONE not in available_timezones():
    raise SystemExit(f"AKAPEN_TIME_ZONE: {TIME_ZONE!r} is not a time zone. Give a name such as Asia/Tokyo.")

AUTH_USER_MODEL = "corrections.User"
PASSWORD_HASHERS = ["gecsite.hashers.ClassroomHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword"]
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"

# The database and the broker

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "akapen.sqlite3"}}
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # A transaction that takes its write lock at once waits its turn; one that upgrades later fails as "locked".
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=FAST",
    }

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
if not CELERY_BROKER_URL:
    CELERY_BROKER_URL = f"sqlite:///{DATA_DIR / 'broker.sqlite3'}"
    CELERY_BROKER_TRANSPORT = "gecsite.broker:Transport"
elif CELERY_BROKER_URL.startswith("redis"):
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # The sweep does the redelivering, and an ack that fails in an outage would leave the worker deaf.
        "ack_emulation": False,
        # A page does not wait for a broker that is down.
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
HEARTBEAT_SECONDS = env.float("AKAPEN_HEARTBEAT_SECONDS", 5)
SILENCE_SECONDS = 8 * HEARTBEAT_SECONDS  # after this long, a worker or a job is taken for dead
JOB_SECONDS = env.float("AKAPEN_JOB_SECONDS", 900)  # the longest that one diary may keep a worker
CHECK_SECONDS = env.float("AKAPEN_CHECK_SECONDS", 25)  # the longest that a call to the API waits for one

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"class": "gecsite.logs.PrivateFormatter", "format": "%(asctime)s %(message)s"}},
    "filters": {"news": {"()": "django.utils.log.CallbackFilter", "callback": is_news}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private", "filters": ["news"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
