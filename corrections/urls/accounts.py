from django.urls import path

from corrections.views import accounts, own_account
from corrections.views.health import health

urlpatterns = [
    path("", accounts.home, name="home"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("join/", accounts.join, name="join"),
    path("link/<slug:secret>/", accounts.use_link, name="use_link"),
    path("account/", own_account.account, name="account"),
    path("account/password/", own_account.change_password, name="change_password"),
    path("account/data/", own_account.download_data, name="download_data"),
    path("account/delete/", own_account.delete_account, name="delete_account"),
    path("health/", health, name="health"),
]
