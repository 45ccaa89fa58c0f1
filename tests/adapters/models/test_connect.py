import subprocess
import sys

import pytest
from structlog.testing import capture_logs

from adapters.models.connect import ModelSetupError, connect

UNUSED = "http://127.0.0.1/unused"  # connecting sends nothing
URLS = dict.fromkeys(["gemini", "anthropic", "openai"], UNUSED)
KEYS = dict.fromkeys(URLS, "key")


def connecting(names=(), keys=KEYS, urls=URLS, audience="adults"):
    return connect(names, keys, urls, audience=audience, deadline=30)


def test_models_keep_the_order_and_the_names_they_were_given():
    names = ["compatible/Qwen/Qwen3-8B:q4", "openai/b", "openai/a"]
    models = connecting([f" {name} " for name in names], urls=URLS | {"compatible": UNUSED}).models
    assert list(models) == names
    assert models[names[0]].origin.model == "Qwen/Qwen3-8B:q4"


def test_with_no_names_each_key_brings_its_default_model():
    models = connecting(keys={"openai": "k", "gemini": "k", "anthropic": " "}).models
    assert list(models) == ["gemini/gemini-3.8-flash", "openai/gpt-6-luna"]
    assert list(connecting(keys={}, urls={"compatible": UNUSED}).models) == ["compatible/default"]
    assert connecting(keys={}).models == {}


@pytest.mark.parametrize(
    ("settings", "fix"),
    [
        ({"names": ["gpt-6-luna"]}, "PROVIDER/MODEL"),
        ({"names": ["claude/haiku"]}, "one of gemini, anthropic, openai, compatible"),
        ({"names": ["openai/"]}, "PROVIDER/MODEL"),
        ({"names": ["openai/a"], "keys": {}}, "Set OPENAI_API_KEY"),
        ({"names": ["compatible/a"]}, "COMPATIBLE_BASE_URL is not set"),
        ({"keys": {"openai": "“hunter2”"}}, "Copy the key again"),
        *[
            ({"urls": URLS | {"openai": url}}, "OPENAI_BASE_URL is not a plain")
            for url in ("localhost:8080", "http://me:hunter2@localhost", "http://[", "http://a:b")
        ],
    ],
)
def test_a_bad_setting_is_explained_without_its_secret(settings, fix):
    with pytest.raises(ModelSetupError, match=fix) as raised:
        connecting(**settings)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("names", [[], ["openai/a", "gemini/b"], ["compatible/google/gemini-3"]])
def test_gemini_is_refused_for_minors_wherever_it_stands(names):
    with pytest.raises(ModelSetupError, match="under 18"):
        connecting(names, urls=URLS | {"compatible": UNUSED}, audience="minors")


@pytest.mark.parametrize(
    ("name", "audience", "warnings"),
    [("gemini/a", None, 1), ("gemini/a", "adults", 0), ("openai/a", None, 0)],
)
def test_an_unset_audience_warns_about_gemini(name, audience, warnings):
    with capture_logs() as logs:
        assert len(connecting([name], audience=audience).warnings) == len(logs) == warnings


def test_only_the_configured_sdk_is_imported():
    program = f"""
import sys
from adapters.models.connect import connect
connect(["anthropic/a"], {KEYS}, {URLS}, audience=None, deadline=1)
print(*(sdk for sdk in ("anthropic", "openai", "google.genai") if sdk in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "anthropic\n"
