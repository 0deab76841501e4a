# Packs the tree in %%{tree} as it is. Stripping or restamping a file would void the class cache.
%global __os_install_post %{nil}
%global _build_id_links none
%global clamp_mtime_to_source_date_epoch 0
%global _binary_payload w6.xzdio

Name: wakeline
Version: %{app_version}
Release: 1
Summary: Desktop client for the Hermes Agent gateway
License: NOASSERTION
AutoReqProv: no
# By library, because Fedora and openSUSE name these packages differently.
Requires: libgtk-3.so.0()(64bit), libXtst.so.6()(64bit), libXxf86vm.so.1()(64bit)
Requires: libGL.so.1()(64bit), libstdc++.so.6()(64bit), libz.so.1()(64bit), font(dejavusans)
Recommends: /usr/bin/secret-tool, /usr/bin/ssh, xdg-utils

%description
Wakeline chats with a Hermes gateway from a laptop that sleeps, roams and
drops its VPN. It also edits the gateway's watchdog settings, reports its
health, and can guard it from outside. It brings its own Java runtime.

%install
cp -a "%{tree}/opt" "%{tree}/usr" "%{buildroot}"

%files
/opt/wakeline
/usr/bin/wakeline
/usr/share/applications/wakeline.desktop
/usr/share/icons/hicolor/*/apps/wakeline.*
/usr/share/doc/wakeline
