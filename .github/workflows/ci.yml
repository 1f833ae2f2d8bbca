name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      CGO_ENABLED: "0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go test ./...

  smoke:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, target: windows-amd64, program: shoal.exe }
          - { os: macos-latest, target: macos-arm64, program: Shoal.app/Contents/MacOS/shoal }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    env:
      CGO_ENABLED: "0"
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ github.workspace }}/dist/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go run ./build "$TARGET" && unzip -q "dist/shoal-$TARGET.zip" -d dist
      - name: Apple's own check of the seal
        if: runner.os == 'macOS'
        run: codesign --verify --strict --verbose dist/Shoal.app
      - name: Start the release
        run: go test -tags e2e -v ./e2e/smoke -shoal "$PROGRAM"
      - name: Compile the shaders with the system's own compiler
        run: go test -tags e2e ./e2e/shaders

  check:
    runs-on: ubuntu-latest
    # The end-to-end tests are written for this Debian's Wine and PipeWire, and make network namespaces.
    container:
      image: golang:1.26-bookworm
      options: --privileged --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: git config --system safe.directory '*'
      - name: Race detector, linters and end-to-end tests
        run: bash .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: [test, smoke, check]
    runs-on: macos-latest # for codesign --verify
    timeout-minutes: 45
    permissions:
      contents: write
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: The tag must be the version
        run: test "$GITHUB_REF_NAME" = "v$(cat VERSION)"
      - name: Build, with the certificates that the repository has
        env:
          GH_TOKEN: ${{ github.token }}
          WINDOWS_P12: ${{ secrets.WINDOWS_P12_BASE64 }}
          MACOS_P12: ${{ secrets.MACOS_P12_BASE64 }}
          SIGN_WINDOWS_PASSWORD: ${{ secrets.SIGN_WINDOWS_PASSWORD }}
          SIGN_MACOS_PASSWORD: ${{ secrets.SIGN_MACOS_PASSWORD }}
          SIGN_WINDOWS_TIMESTAMP: ${{ vars.SIGN_WINDOWS_TIMESTAMP }}
          SIGN_MACOS_TIMESTAMP: ${{ vars.SIGN_MACOS_TIMESTAMP }}
        run: |
          if [ -n "$WINDOWS_P12" ]; then
            export SIGN_WINDOWS_CERTIFICATE="$RUNNER_TEMP/windows.p12"
            base64 --decode <<<"$WINDOWS_P12" >"$SIGN_WINDOWS_CERTIFICATE"
          fi
          if [ -n "$MACOS_P12" ]; then
            export SIGN_MACOS_CERTIFICATE="$RUNNER_TEMP/macos.p12"
            base64 --decode <<<"$MACOS_P12" >"$SIGN_MACOS_CERTIFICATE"
          fi
          # GitHub answers 404 for a repository that publishes no page.
          site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url) || site=
          go run ./build -site "$site"
      - name: Apple's own check of the seals
        run: |
          for archive in dist/shoal-macos-*.zip; do
            folder=$(mktemp -d)
            ditto -x -k "$archive" "$folder"
            codesign --verify --strict --verbose "$folder/Shoal.app"
          done
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/shoal-* dist/SHA256SUMS --verify-tag --generate-notes --title "Shoal $(cat VERSION)"
