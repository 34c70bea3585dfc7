appId: app.cifra.desktop
productName: Cifra
directories: { output: release, buildResources: assets }
artifactName: "cifra-${version}-${os}-${arch}.${ext}"

# The native modules ship ready-made binaries. npm installs those of the machine it runs on,
# so each platform is packaged on a machine of its own kind.
npmRebuild: false
files:
  - dist
  - assets
  - examples
  # The built-in model runs on the CPU, or on Metal. The CUDA and Vulkan builds would add over 600 MB.
  - "!**/node_modules/@node-llama-cpp/*-{cuda,cuda-ext,vulkan,armv7l}/**"
  - "!**/node_modules/@node-llama-cpp/!(*-${arch}|*-${arch}-metal)/**"
  - "!**/node_modules/keytar/prebuilds/!(${platform}-${arch})/**"
  - "!**/node_modules/@duckdb/*-musl/**"
  # Sources for compiling llama.cpp, which Cifra never does.
  - "!**/node_modules/node-llama-cpp/{llama/gitRelease.bundle,llama/llama.cpp/**,templates/**}"
  - "!**/node_modules/**/*.{map,md,ts,mts,cts,h,cc,cpp}"
asarUnpack:
  - "**/node_modules/{@duckdb,@node-llama-cpp,keytar}/**"
extraResources:
  - { from: scripts/launchers, to: bin }

electronFuses:
  # The cifra command, the bridge and the workers run on the app's own Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  enableCookieEncryption: true

protocols:
  - { name: Cifra, schemes: [cifra] }

# Signed and notarised when CSC_LINK and the APPLE_* variables are set.
mac:
  target: [dmg, zip]
  category: public.app-category.productivity
  hardenedRuntime: true
  notarize: true

# Signed when CSC_LINK is set.
win:
  target: [nsis]

linux:
  # "cifra" is the command, which runs this program as Node.
  executableName: cifra-desktop
  target: [deb, tar.gz]
  category: Office
  maintainer: Cifra maintainers
deb:
  recommends: [bubblewrap, gnome-keyring]
