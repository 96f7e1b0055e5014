name: irgitdiff
description: Compare the compiler IR that a change touches, and report it as annotations, a job summary and JUnit.

inputs:
  base:
    description: The revision to compare the working tree with. By default it is the base of the event.
    default: ""
  paths:
    description: Pathspecs to compare, one on each line. By default all IR files are compared.
    default: ""
  working-directory:
    description: The folder that `paths`, `junit` and `html` start in. By default it is the workspace.
    default: ""
  junit:
    description: Where to write JUnit XML. By default none is written.
    default: ""
  html:
    description: Where to write the review page, which is then uploaded as an artifact. By default none is written.
    default: ""
  fail-on:
    description: What fails the step, of `error`, `remark` and `never`. Trouble always does.
    default: error

outputs:
  verdict:
    description: "`equal`, `different`, or `error` if something could not be compared."
    value: ${{ steps.report.outputs.verdict }}
  files:
    description: How many IR files changed in any way.
    value: ${{ steps.report.outputs.files }}
  errors:
    description: How many mismatches are errors.
    value: ${{ steps.report.outputs.errors }}
  remarks:
    description: How many mismatches are remarks.
    value: ${{ steps.report.outputs.remarks }}
  html-url:
    description: The address of the uploaded review page, if there is one.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      continue-on-error: true  # It has no Python for some containers, and then the container's own is used.
      with:
        python-version: "3.13"
        update-environment: false
    - id: report
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/install" && bash "$GITHUB_ACTION_PATH/.github/action/report"
      env:
        IRGITDIFF_PYTHON: ${{ steps.python.outputs.python-path }}
        IRGITDIFF_VENV: ${{ runner.temp }}/irgitdiff
        IRGITDIFF_BASE: ${{ inputs.base }}
        IRGITDIFF_PATHS: ${{ inputs.paths }}
        IRGITDIFF_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        IRGITDIFF_JUNIT: ${{ inputs.junit }}
        IRGITDIFF_HTML: ${{ inputs.html }}
        IRGITDIFF_FAIL_ON: ${{ inputs.fail-on }}
    - id: upload
      if: ${{ !cancelled() && steps.report.outputs.html }}  # The page matters most when the report fails the step.
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.report.outputs.html }}
        archive: false  # so that it opens in the browser
        overwrite: true
        include-hidden-files: true
    - if: ${{ !cancelled() && steps.upload.outputs.artifact-url }}
      shell: bash
      run: echo "[Open the review page]($IRGITDIFF_PAGE)" >> "$GITHUB_STEP_SUMMARY"
      env:
        IRGITDIFF_PAGE: ${{ steps.upload.outputs.artifact-url }}
