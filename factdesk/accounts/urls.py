from django.urls import path

from factdesk.accounts.views import account, entry, people

urlpatterns = [
    path("login/", entry.sign_in, name="login"),
    path("logout/", entry.sign_out, name="logout"),
    path("welcome/<str:secret>/", entry.welcome, name="welcome"),
    path("account/", account.account, name="account"),
    path("account/tokens/", account.create_token, name="create_token"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke_token"),
    path("people/", people.people_list, name="people"),
    path("people/invite/", people.invite, name="invite"),
    path("people/<int:pk>/", people.edit_person, name="person"),
    path("people/<int:pk>/reset/", people.reset_password, name="reset_password"),
    path("people/<int:pk>/deactivate/", people.set_active, {"active": False}, name="deactivate"),
    path("people/<int:pk>/reactivate/", people.set_active, {"active": True}, name="reactivate"),
]
