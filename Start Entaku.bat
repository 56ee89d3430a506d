@echo off
rem Double-click on Windows: sets up what scripts/start does, serves, and opens the browser.
rem Only ASCII, since cmd reads this in the computer's own code page.
setlocal
title Entaku
pushd "%~dp0"
if not exist pyproject.toml goto not_unpacked
set VIRTUAL_ENV=
set UV_PROJECT_ENVIRONMENT=

set uv=uv
for %%f in (uv.exe) do if not "%%~$PATH:f"=="" goto sync
set uv=.tools\Scripts\uv.exe
if exist %uv% goto sync

rem Each must run and be new enough: the "python" of a new Windows only points to the Microsoft Store.
set python=
call :try py -3
call :try python
call :try python3
if not defined python goto no_python
echo Installing uv into .tools ...
cmd /d /c %python% -m venv --clear .tools
if not %errorlevel%==0 goto failed
.tools\Scripts\python.exe -m pip install --quiet --disable-pip-version-check uv
if not %errorlevel%==0 goto failed

:sync
echo Setting up. The first time, this takes a minute and needs the internet.
rem Not editable: Python 3.11 reads that link in the code page, and so fails in a folder with a Japanese name.
%uv% sync --quiet --inexact --no-dev --no-editable
if not %errorlevel%==0 goto failed
.venv\Scripts\python.exe -m app serve --open %*
if %errorlevel%==0 exit /b 0
rem Ctrl-C.
if %errorlevel%==130 exit /b 0

:failed
echo.
echo Entaku has stopped. The lines above say why.
goto wait

:not_unpacked
echo This file needs the rest of Entaku beside it. Right-click the zip, choose "Extract All", and start it there.
goto wait

:no_python
echo Entaku needs Python 3.11 or newer, and found none.
echo Get it from https://www.python.org/downloads/ and then double-click this file again.

:wait
pause
exit /b 1

:try
if defined python goto :eof
rem Python 3.11 and newer end with 11. In a cmd of its own, since "python" may be a batch file.
cmd /d /c %* -c "import sys; sys.exit(min(sys.version_info[1], 11))" >nul 2>&1
if %errorlevel%==11 set python=%*
goto :eof
