@echo off
rem The cifra command of the packaged app. It runs on the app's own Node, so none needs to be installed.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Cifra.exe" --disable-warning=ExperimentalWarning "%~dp0..\app.asar\dist\cifra.cjs" %*
