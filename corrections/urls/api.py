from django.urls import path

from corrections.views import api, tokens

urlpatterns = [
    path("v2/check", api.check, name="api_check"),
    path("v2/languages", api.languages, name="api_languages"),
    # Most clients let a user set nothing but the server's address.
    path("api/<slug:token>/v2/check", api.check, name="api_check_with_token"),
    path("api/<slug:token>/v2/languages", api.languages, name="api_languages_with_token"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", tokens.revoke_token, name="revoke_token"),
]
