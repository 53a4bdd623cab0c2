# For conda, micromamba and Binder: conda env create -f environment.yml
name: mlcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # Binder reads "=", but takes ">=" to mean its own default
  - pip
  - ipywidgets
  - jupyterlab
  - jupytext
  - matplotlib-base
  - nbval
  - pandas
  - scikit-learn
  - seaborn-base
  - pip:
      # The course itself, and the tested version of any package that conda's differs from.
      - -c constraints.txt
      - -e .
