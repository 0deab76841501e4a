# The .msi, which installs for one user. jpackage needs the WiX toolset for it.
# shellcheck shell=bash disable=SC2154 # `build` sets the variables.

# A later .msi replaces an earlier one only while this stays the same.
upgrade_code=e3fdb0da-e4ed-419e-9949-75bcd9556a18
msi=$dist/wakeline-$version-windows-$(uname -m).msi

# Does nothing without a certificate. docs/installing.md lists the variables.
sign() {
  [[ -n ${WINDOWS_CERTIFICATE_FILE:-} ]] || return 0
  local tools=("/c/Program Files (x86)/Windows Kits/10/bin/"*/x64/signtool.exe)
  # jpackage makes its launchers read-only.
  chmod u+w "$@"
  # Git Bash would take a password that starts with a slash for a path.
  MSYS2_ARG_CONV_EXCL=$WINDOWS_CERTIFICATE_PASSWORD "${tools[${#tools[@]} - 1]}" sign -fd SHA256 -td SHA256 -tr http://timestamp.digicert.com \
    -f "$WINDOWS_CERTIFICATE_FILE" -p "$WINDOWS_CERTIFICATE_PASSWORD" "$@"
}

# A Windows program has a console always or never, so the commands get a launcher of their own.
wakeline_image Wakeline --app-version "$version" --icon icons/wakeline.ico \
  --add-launcher wakeline-cli=installer/windows/console.properties
sign "$image"/*.exe
jpackage --type msi --app-image "$image" --name Wakeline --app-version "$version" \
  --vendor Wakeline --dest "$work" --win-upgrade-uuid "$upgrade_code" \
  --win-per-user-install --win-menu --win-menu-group Wakeline \
  --install-dir 'Programs\Wakeline'
mv "$work/Wakeline-$version.msi" "$msi"
sign "$msi"
