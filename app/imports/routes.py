from fastapi import APIRouter

from app.web.dialogs import AppDialog

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)

DIALOGS: dict[str, AppDialog] = {}
