"""The route of an invitation's link."""

from django.urls import path

from games.common.routes import RequestPool, in_pool, open_to_strangers
from games.members import views

_page = path("invitations/<slug:key>/", views.invitation_page, name="site-invitation")
urlpatterns = [in_pool(RequestPool.ACCOUNTS, open_to_strangers(_page))]
