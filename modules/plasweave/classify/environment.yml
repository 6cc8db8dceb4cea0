# Written by containers/lock.py.
# plasweave itself is on no package index: the pipeline's bin/ supplies it. In another pipeline,
# add its wheel or git URL to the pip list.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - numpy==2.4.6
      - psutil==7.2.2
      - pydantic==2.14.4
      - pyhmmer==0.12.3
      - threadpoolctl==3.8.0
      - typer==0.35.0
