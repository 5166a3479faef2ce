# conda env create -f environment.yml, from this folder
name: cardlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.13
  - babel>=2.12
  - chardet>=7.4.3
  - filelock>=3.12
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8
  - jupyter_core>=5.7
  - jupyterlab>=4.2
  - markdown-it-py>=3
  - markupsafe>=2.1
  - nbclient>=0.10
  - nbformat>=5.9
  - nbval>=0.11
  - packaging>=23
  - psutil>=5.9
  - pure_eval>=0.2
  - pygments>=2.15
  - pypdf>=4
  - pytest>=8
  - python-graphviz>=0.20
  - rich>=13
  - traitlets>=5.13
  - typer>=0.18
  - pip
  - pip:
      # Also brings pygraphviz, whose wheel carries Graphviz.
      - --editable .
