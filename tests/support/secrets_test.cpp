#include "support/secrets.h"

#include <string>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "support/shell.h"
#include "tests/property.h"

namespace warpglass::testing {
namespace {

std::string replaced(std::string text, const std::string& part, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += with.size())
        text.replace(at, part.size(), with);
    return text;
}

/// The value stands for SECRET in the pattern, which is tried by itself and as the script of one shell and of two.
void expectMasked(const std::string& pattern, const std::string& value) {
    std::string command = pattern;
    for (int depth = 0; depth < 3; ++depth, command = quotedForShell({"sh", "-c", command})) {
        const std::string masked = replaced(command, "SECRET_VALUE", "***");
        EXPECT_EQ(withSecretsMasked(replaced(command, "SECRET_VALUE", value)), masked);
        EXPECT_EQ(withSecretsMasked(masked), masked);
    }
}

TEST(Secrets, AreMaskedAfterTheirNames) {
    for (const char* pattern : {"env API_KEY=SECRET_VALUE prog --epochs 3",
                                "export PGPASSWORD=SECRET_VALUE; prog",
                                "AWS_SECRET_ACCESS_KEY=SECRET_VALUE DB_PASS=SECRET_VALUE WANDB_KEY=SECRET_VALUE prog",
                                "prog --token SECRET_VALUE --hf_token=SECRET_VALUE -password SECRET_VALUE data",
                                "prog --api-key 'SECRET_VALUE' && other --clientSecret=\"SECRET_VALUE\"",
                                "prog +logger.wandb.api_key=SECRET_VALUE lr=0.1",
                                "srun --export=ALL,HF_TOKEN=SECRET_VALUE,SEED=1 prog",
                                "docker run -e GITHUB_PAT=SECRET_VALUE --env=MY_TOKEN=SECRET_VALUE image",
                                "curl -H 'Authorization: Bearer SECRET_VALUE' -H \"X-Api-Key: SECRET_VALUE\" host",
                                "curl '--header=Authorization: Basic SECRET_VALUE' -H 'Cookie: SECRET_VALUE'",
                                "curl -H 'X-Auth-Token:SECRET_VALUE' -u me:SECRET_VALUE host",
                                "sshpass -p SECRET_VALUE ssh -p 22 lab",
                                "prog --db postgres://me:SECRET_VALUE@db:5432/runs",
                                "prog 'https://host/data?page=2&access_token=SECRET_VALUE&sig=SECRET_VALUE&n=1'",
                                "prog 'https://host/data?key=SECRET_VALUE'",
                                R"(prog --config '{"lr": 1, "api_key": "SECRET_VALUE", "n": 2}')",
                                R"(prog '{"lr":1,"token":"SECRET_VALUE","n":2}')",
                                R"(python -c 'login(token="SECRET_VALUE", n=1); password = "SECRET_VALUE"')",
                                R"(python -c 'os.environ["HF_TOKEN"]="SECRET_VALUE"')",
                                "Cannot start API_KEY=SECRET_VALUE"}) {
        for (const char* value : {"hunter", "s3cr3t-Val_ue.9", "q8Zr+1/kP0aa71Xw=="}) expectMasked(pattern, value);
    }
}

TEST(Secrets, AreMaskedWholeWhateverTheyHold) {
    expectMasked("env 'PASSWORD=SECRET_VALUE' prog --secret 'SECRET_VALUE' x", "two words; a&b,c)");
    expectMasked("prog 'https://me:SECRET_VALUE@host/a'", "p@ss/w:rd");
    EXPECT_EQ(withSecretsMasked(quotedForShell({"prog", "--password", "it's"})), "prog --password '***'***'***'");
}

TEST(Secrets, AreKnownByTheirShapeAlone) {
    const std::string rest = "AbCdEf0123456789GhIjKlMnOpQrStUv01";
    for (const std::string& token :
         {"hf_" + rest, "ghp_" + rest, "github_pat_11_" + rest, "sk-proj-" + rest, "glpat-" + rest,
          "AKIA" + std::string("ABCDEFGH01234567"), "eyJ" + rest + ".eyJzdWIiOjF9.c2ln-X_0"})
        expectMasked("prog SECRET_VALUE --x=SECRET_VALUE https://SECRET_VALUE@host/repo", token);
    expectMasked("wandb login SECRET_VALUE; git clone https://SECRET_VALUE@host/x 'http://host/?q=SECRET_VALUE'", rest);
    expectMasked("prog '-----BEGIN PRIVATE KEY-----SECRET_VALUE-----END PRIVATE KEY-----' x", "\nMIIE\nvQ==\n");
}

TEST(Secrets, InnocentTextStaysAsItIs) {
    for (const char* text :
         {"prog --max-tokens 512 --tokenizer gpt2 --max_new_tokens=128 --num-tokens 1000000 --tokens-per-batch 4k",
          "env TOKENIZERS_PARALLELISM=false CUDA_VISIBLE_DEVICES=0,1 PWD=/home/me KEYBOARD=us MONKEY=1 prog",
          "prog --eos-token '</s>' --pad_token_id 50256 --token-budget 8192 --token-file token.txt",
          "prog --sort-key name --key loss --key-dim 64 --num_key_value_heads 8 --cache-key v1 --keys a,b",
          "prog --passes 3 --pass backward --author me --no-auth train.py --use-auth-token --model llama-3-8b-instruct",
          "python -u train.py --hub hf_hub_download --task sk-learn-pipeline-benchmark --seed 1234567890123",
          "srun -p gpu docker run -u 1000:1000 -p 8080:80 image --commit 0123456789abcdef0123456789abcdef01234567",
          "prog http://host:8080/a@b 'https://host/data?split=train&page=2' ssh://git@host/repo me@host:dir",
          "sh -c 'prog --token $HF_TOKEN --password \"$(cat file)\" API_KEY=${KEY}'",
          "env GOOGLE_APPLICATION_CREDENTIALS=/etc/google.json prog --password-file pw.txt --key ./tls.pem",
          "ssh login srun -p gpu", "decode token=17", "Forward pass: attention", "token: embedding lookup",
          "aten::token::next(key=query)",
          "The login needs a password or a key, and Warpglass never asks for a password. It can't go on"})
        EXPECT_EQ(withSecretsMasked(text), text);
}

TEST(Secrets, NoPasswordSurvivesAnyQuoting) {
    expectProperty([] {
        const auto noise = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab1 '\"\\;&=:,/@$(")));
        std::string command = quotedForShell({"env", "PASSWORD=Q" + *noise + "Q", "prog", "--secret", "Q" + *noise});
        for (int depth = *between(0, 3); depth > 0; --depth) command = quotedForShell({"bash", "-lc", command});
        RC_ASSERT(withSecretsMasked(command).find('Q') == std::string::npos);
        const std::string harmless = *noise;
        RC_ASSERT(withSecretsMasked("x " + harmless).starts_with("x "));
    });
}

}  // namespace
}  // namespace warpglass::testing
