@echo off
rem Runs Remold from an unpacked distribution.
setlocal EnableExtensions DisableDelayedExpansion

set "REMOLD_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "REMOLD_JAVA=%%~$PATH:j"
if not exist "%REMOLD_JAVA%" goto noJava

rem Java refuses two garbage collectors. Each name of one ends in GC.
set "REMOLD_CHOSEN=.%JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% "
set "REMOLD_CHOSEN=%REMOLD_CHOSEN:"=%"
set "REMOLD_HEAP="
if "%REMOLD_CHOSEN:GC =%"=="%REMOLD_CHOSEN%" set REMOLD_HEAP="@%~dp0heap.options"

set "REMOLD_LIB=%~dp0..\lib"
"%REMOLD_JAVA%" "@%~dp0java.options" %REMOLD_HEAP% %JAVA_OPTS% -cp "%REMOLD_LIB%\remold.jar;%REMOLD_LIB%\java\*;%REMOLD_LIB%\python\*" dev.remold.cli.Main %*
exit /b %ERRORLEVEL%

:noJava
>&2 echo error: Java was not found
>&2 echo   help:    install Java 17 or later, and put it on PATH or set JAVA_HOME
exit /b 1
