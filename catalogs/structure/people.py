"""The table of people that a role, such as `salesman_id` or `create_by`, points to."""

from assetmatch.catalogs.structure.candidates import Neighbourhood, Target, guess
from assetmatch.catalogs.structure.columns import Named
from assetmatch.catalogs.structure.directory import ACCOUNTS, STAFF
from assetmatch.catalogs.structure.outline import Outline
from assetmatch.vocab.structure import Label, listed


def person(near: Neighbourhood, one: Named) -> Target | None:
    if not (one.keys or one.column.type == "number") or one.column.codes or _varies_by_type(near, one):
        return None
    roles = [*(one.identified or [one.name]), *([one.title] if one.title.chinese else [])]
    roles = [Label.of(["".join(role.words)]) if role.chinese else role for role in roles]
    staff = [other for other in near.filed((STAFF,)) if other.identities]
    accounts = [other for other in near.filed((ACCOUNTS,)) if len(other.heading.subject) == 1]
    # An application's staff are among its users, but a warehouse's users are its customers.
    logins = [other for other in accounts if other.heading.says("back_office")]
    users = [other for other in accounts if not other.heading.says("dimension_table")]
    if one.says("referrer") and near.source.heading.is_about("person") and not one.says("staff_role"):
        choices = [[near.source]]
    elif listed("accounts").within(one.name):
        choices = [staff] if not accounts and _is_staff(roles[1:], staff) else []
    elif listed("record_keeper").ends(*roles):
        choices = [logins, users, staff, accounts]
    elif _is_staff(roles, staff):
        choices = [staff, list(near.about(("agent",))) if one.says("assignee") else [], logins, users]
    else:
        choices = [accounts] if listed("user_role").ends(*roles) else []
    return guess(near, one, next(filter(None, choices), []), "a person's role")


def outside_user(near: Neighbourhood, one: Named, named: Target) -> Target | None:
    """Where there are `sys_user` and `member_user`, the `user_id` of an order is a member's."""
    found, source = named.outline.heading, near.source.heading
    if named.role or not (found.is_about("accounts") and found.says("back_office")):
        return None
    if source.says("back_office") or listed("staff_role").ends(one.title, *one.identified):
        return None
    others = [other for other in near.filed((ACCOUNTS,)) if len(other.heading.subject) == 2]
    members = [other for other in others if listed("public_user").begins(other.heading.written_out)]
    return guess(near, one, members, "a user from outside")


def _is_staff(roles: list[Label], staff: list[Outline]) -> bool:
    """A usual job, or one that the staff table's own code list has."""
    if listed("staff_role").ends(*roles):
        return not listed("outsider").within(*roles)
    jobs = [code.meaning for other in staff for own in other.columns for code in own.column.codes]
    return any(len(role.chinese) > 1 and role.chinese in job for role in roles for job in jobs)


def _varies_by_type(near: Neighbourhood, one: Named) -> bool:
    """Beside `author_type`, an `author_id` is of several tables."""
    typed = (*one.name.words[:-1], "type")
    return len(typed) > 1 and any(other.name.words == typed for other in near.source.columns)
