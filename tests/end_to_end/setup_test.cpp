// Runs the set-up script among stand-ins for the compiler and the package managers.
#include "tests/support/programs.h"

namespace warpbook {

class SetupScript : public testing::Test {
 protected:
  /// The compiler finds everything but OpenBLAS, until something has been installed.
  SetupScript() {
    stand_in("compiler", R"(cat > /dev/null; [[ $* != *-lopenblas* || -e $HERE/installed ]])");
    for (const char* manager : {"apt-get", "micromamba"}) {
      stand_in(manager, R"(echo "${0##*/} $*" >> "$HERE/installed")");
    }
  }

  void stand_in(const std::string& name, const std::string& body) {
    write_file(folder_ / name, "#!/bin/bash\n" + body + "\n");
    fs::permissions(folder_ / name, fs::perms::owner_all);
  }

  Finished set_up(int user, const std::string& conda_prefix = "") {
    stand_in("id", "echo " + std::to_string(user));
    const std::string here = folder_.path();
    return run({{"env", "HERE=" + here, "PATH=" + here + ":" + std::getenv("PATH"),
                 "MAMBA_EXE=", "CXX=" + here + "/compiler", "CONDA_PREFIX=" + conda_prefix,
                 source_path("common/cmake/setup.sh"), "build"}});
  }

  TemporaryFolder folder_;
};

TEST_F(SetupScript, AsRootItInstallsWhatIsMissing) {
  EXPECT_TRUE(ended(set_up(0), 0, "Missing packages: libopenblas-dev"));
  EXPECT_THAT(read_file(folder_ / "installed"),
              HasSubstr("--no-install-recommends libopenblas-dev\n"));
}

TEST_F(SetupScript, WithNobodyToAskItPrintsTheCommand) {
  EXPECT_TRUE(ended(set_up(1000), 2, "sudo apt-get install libopenblas-dev"));
  EXPECT_FALSE(fs::exists(folder_ / "installed"));
}

TEST_F(SetupScript, AnActiveCondaEnvironmentComesFirst) {
  EXPECT_TRUE(ended(set_up(0, "/course"), 0));
  EXPECT_EQ(read_file(folder_ / "installed"),
            "micromamba install --yes --freeze-installed --prefix /course --channel conda-forge "
            "openblas\n");
}

}  // namespace warpbook
