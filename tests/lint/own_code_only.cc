// A plugin for clang-tidy, which otherwise spends most of its time checking the standard library
// and GoogleTest, only to hide what it finds there. Use it as: clang-tidy -load THIS_LIBRARY

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <memory>
#include <string>
#include <vector>

namespace {

bool IsOurs(const clang::Decl* declaration) {
  const clang::SourceManager& sources = declaration->getASTContext().getSourceManager();
  return !sources.isInSystemHeader(declaration->getLocation());
}

// The instances of a partial specialisation belong to its template, which may not be ours.
void AddSpecialisedTemplates(const clang::Decl* declaration, std::vector<clang::Decl*>& scope) {
  if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration)) {
    for (const clang::Decl* member : space->noload_decls()) AddSpecialisedTemplates(member, scope);
  } else if (const auto* partial =
                 llvm::dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(declaration)) {
    clang::Decl* primary = partial->getSpecializedTemplate()->getCanonicalDecl();
    if (!IsOurs(primary)) scope.push_back(primary);
  }
}

// The checks still see a system header's declaration wherever our code refers to it.
class OwnCodeOnly : public clang::ASTConsumer {
  void HandleTranslationUnit(clang::ASTContext& context) override {
    std::vector<clang::Decl*> own;
    // This leaves out the precompiled headers, none of which is ours.
    for (clang::Decl* declaration : context.getTranslationUnitDecl()->noload_decls()) {
      if (!IsOurs(declaration)) continue;
      own.push_back(declaration);
      AddSpecialisedTemplates(declaration, own);
    }
    context.setTraversalScope(own);
  }
};

class Plugin : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<OwnCodeOnly>();
  }
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<Plugin> kPlugin("own-code-only", "Skips system headers");

}  // namespace
