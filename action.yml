name: mexcert
description: Fails unless every claim of a game file is proved
inputs:
  game:
    description: The game file
    required: true
  certificates:
    description: A folder of certificates that must prove the claims. Without it, the claims are proved anew.
    default: ""
  flags:
    description: More flags for `mexcert verify` or `mexcert prove`, such as `--claim repaired --set k=1..101`
    default: ""
runs:
  using: composite
  steps:
    - name: Identify this version of mexcert
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock crates lean -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - name: Restore an earlier build
      id: earlier
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/mexcert
        key: mexcert-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - name: Build mexcert
      if: steps.earlier.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path crates/mexcert --root "$RUNNER_TEMP/mexcert"
    # Saved before the check, so that a run whose claims fail does not have to build again.
    - name: Keep the build
      if: steps.earlier.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/mexcert
        key: mexcert-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - name: Check the claims
      shell: bash
      # The inputs reach the script as variables, so that none can be taken for code.
      env:
        GAME: ${{ inputs.game }}
        CERTIFICATES: ${{ inputs.certificates }}
        FLAGS: ${{ inputs.flags }}
      run: |
        echo "$RUNNER_TEMP/mexcert/bin" >> "$GITHUB_PATH"
        mexcert=$RUNNER_TEMP/mexcert/bin/mexcert
        read -r -a flags <<< "${FLAGS//$'\n'/ }"
        if [ -n "$CERTIFICATES" ]; then
          "$mexcert" verify --against="$GAME" "${flags[@]}" -- "$CERTIFICATES"
        else
          "$mexcert" prove --out "$RUNNER_TEMP/certificates" "${flags[@]}" -- "$GAME"
        fi
