import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModelForCausalLM

from edits.edit import Edit, apply_edits
from edits.files import Pair
from edits.languages import get_language
from edits.marked import unmark
from edits.neural import fast_dtype, load_model, load_tokenizer
from smt.corrector import Corrector
from smt.folder import starter_folder
from smt.lines import applied
from smt.synthesis import synthesise
from smt.training import Settings, TrainingData, train
from smt.verifier.fluency import fill_ins, fluency
from smt.verifier.lessons import synthetic_pairs
from smt.verifier.passes import in_original
from smt.verifier.tagger_training import new_tagger
from smt.verifier.verdicts import Verdict, conventions, patterns, vetoes

ENGLISH, JAPANESE = get_language("en"), get_language("ja")


def gain(view):
    return view.corrected + view.near_corrected - view.written - view.near_written


def test_versions_scored_as_one_tree_match_separate_passes():
    tokenizer = load_tokenizer(ENGLISH.causal_model)
    model = load_model(ENGLISH.causal_model, AutoModelForCausalLM, fast_dtype())

    def log_probability(text):
        ids = torch.tensor([tokenizer.encode("\n") + tokenizer.encode(text) + tokenizer.encode("\n")])
        return float(model(ids).logits[0, :-1].float().log_softmax(-1).gather(1, ids[0, 1:, None]).sum())

    edits = [("She have a cat.", Edit(4, 8, "has")), ("She have a cat.", Edit(9, 11, "")), ("I go.", Edit(0, 1, "We"))]
    expected = [log_probability(edit.apply(sentence)) - log_probability(sentence) for sentence, edit in edits]
    assert list(map(gain, fluency(edits, ENGLISH))) == pytest.approx(expected, abs=0.6)


def test_a_masked_model_prefers_the_right_particle_and_fills_a_gap():
    fixed, spoilt = fluency([("水が飲みます。", Edit(1, 2, "を")), ("水を飲みます。", Edit(1, 2, "へ"))], JAPANESE)
    assert gain(fixed) > 0 > gain(spoilt)
    assert "on" in fill_ins([("It depends in the weather.", 11, 13)], ENGLISH)[0]


edits = st.builds(
    lambda start, size, text: Edit(start, min(start + size, 8), text),
    *[st.integers(0, n) for n in (8, 2)],
    st.text("XY", max_size=3),
)


@given(st.lists(edits, max_size=3), edits)
def test_a_second_pass_edit_has_the_same_effect_in_the_original(first_pass, edit):
    sentence, made = "abcdefgh", []
    for each in sorted(first_pass):
        if not any(map(each.overlaps, made)):
            made.append(each)
    current = apply_edits(sentence, made)
    if edit.end <= len(current) and (original := in_original(edit, made)):
        assert apply_edits(sentence, [*made, original]) == edit.apply(current)


def test_synthesis_is_seeded_and_repeats_seen_mistakes_in_any_language():
    pairs = [Pair("Je suis allé à le parc.", "Je suis allé au parc.")] * 3
    text = ["Nous dînons au restaurant."] * 30
    made = list(synthesise(text, pairs, get_language("fr"), seed=1))
    assert made == list(synthesise(text, pairs, get_language("fr"), seed=1))
    assert {pair.source for pair in made} == {text[0], "Nous dînons à le restaurant."}


def test_one_writers_words_become_neither_labels_nor_synthetic_pairs():
    private = [Pair("I live in the town.", "I live in Zorbville.", writer="1")] * 9
    shared = [Pair("He have a dog.", "He has a dog.", writer=str(writer)) for writer in range(4)]
    added = new_tagger(private + shared, ENGLISH).labels[2]
    assert "has" in added
    assert "Zorbville" not in added
    assert synthetic_pairs(private, [], ENGLISH, 10, seed=0) == []


def test_a_veto_takes_several_writers_and_a_clear_majority():
    sentence, edit = "We discussed about it.", Edit(13, 19, "")

    def is_vetoed(rejected_by, accepted=0):
        verdicts = [Verdict(sentence, edit, False, writer) for writer in rejected_by]
        verdicts += [Verdict(sentence, edit, True, "z")] * accepted
        return any(pattern.key in vetoes(verdicts, ENGLISH) for pattern in patterns(sentence, edit, ENGLISH))

    assert is_vetoed("abc")
    assert not is_vetoed("aaaaaa")
    assert not is_vetoed("abc", accepted=3)


def test_a_model_on_the_starter_keeps_its_skill_and_drops_what_teachers_reject(tmp_path):
    sentences = ["She have a red car.", "They was very tired."]
    verdicts = [Verdict("She have a dog.", Edit(4, 8, "has"), False, writer) for writer in "abc"]
    data = TrainingData([Pair("I like swim.", "I like swimming.")], verdicts=verdicts)
    train(Settings("en", base=starter_folder("en")), data, tmp_path / "model")
    found = Corrector.load(tmp_path / "model").correct(sentences)
    assert list(map(applied, sentences, found)) == ["She have a red car.", "They were very tired."]


def test_a_convention_is_an_edit_made_nearly_wherever_it_could_be():
    made = [Pair(f"I {verb} soccer.", f"I {verb} football.", writer=verb) for verb in ["like", "play", "watch"]]
    assert "[soccer→football]" in conventions(made, ENGLISH)
    assert not conventions([*made, *[Pair("We love soccer.", "We love soccer.")] * 2], ENGLISH)
    assert not conventions([pair._replace(writer="one") for pair in made], ENGLISH)


def test_a_model_on_the_starter_learns_a_schools_convention(tmp_path):
    verbs = ["like", "play", "watch", "love", "teach", "enjoy", "miss", "follow"]
    pairs = [Pair(f"We {verb} soccer here.", f"We {verb} football here.", writer=verb) for verb in verbs]
    train(Settings("en", base=starter_folder("en")), TrainingData(pairs), tmp_path / "model")
    sentence = "He play soccer on Sundays."
    assert (
        applied(sentence, Corrector.load(tmp_path / "model").correct([sentence])[0]) == "He plays football on Sundays."
    )


def test_a_language_with_only_a_small_corpus_gets_a_working_verifier(tmp_path):
    places = ["parc", "marché", "cinéma", "musée", "stade", "café", "bureau", "zoo"]
    starts = ["Je vais", "Tu vas", "Elle va", "Nous allons", "Ils vont"]
    pairs = [Pair(*unmark(f"{start} [à le→au] {place}.")) for start in starts for place in places]
    train(Settings("fr"), TrainingData(pairs), tmp_path / "model")
    corrector = Corrector.load(tmp_path / "model")
    sentences = ["Vous allez à le théâtre.", "Vous allez au théâtre."]
    assert corrector.verifier
    assert list(map(applied, sentences, corrector.correct(sentences))) == [sentences[1]] * 2
