# The .dmg, which is neither signed with an identity nor notarised.
# shellcheck shell=bash disable=SC2154 # `build` sets the variables.

# macOS refuses a version that starts with 0, so there the major version is one higher.
bundle_version=$((${version%%.*} + 1)).${version#*.}

wakeline_image Wakeline --app-version "$bundle_version" --icon icons/wakeline.icns \
  --mac-package-identifier app.wakeline
# The class cache has broken the ad hoc seal, and Apple silicon calls such a bundle damaged.
codesign --force --deep --sign - "$image"
jpackage --type dmg --app-image "$image" --name Wakeline --app-version "$bundle_version" \
  --dest "$work"
mv "$work/Wakeline-$bundle_version.dmg" "$dist/wakeline-$version-macos-$(uname -m).dmg"
