.PHONY: test-spark lint-spark

SPARK_ENV := $(TOOLS)/spark

# RDDs need none of the data-frame libraries that pyspark would bring along.
$(SPARK_ENV)/installed:
	micromamba create -q -y -p $(SPARK_ENV) -c conda-forge --override-channels python=3.12 py4j=0.10.9.9 ruff mypy
	micromamba install -q -y -p $(SPARK_ENV) -c conda-forge --override-channels --no-deps pyspark=4.1.2
	touch $@

lint-spark: $(SPARK_ENV)/installed
	$(SPARK_ENV)/bin/ruff check --no-cache --line-length 120 cmd/spark
	$(SPARK_ENV)/bin/mypy --strict --cache-dir $(TOOLS)/mypy-spark cmd/spark/audit.py

# Needs Java 17 or later.
test-spark: build $(SPARK_ENV)/installed
	PATH="$(SPARK_ENV)/bin:$$PATH" $(GO) test -count=1 -tags spark ./cmd/spark
