---@type vim.lsp.Config
return {
  cmd = { 'cleave', 'serve' },
  filetypes = { 'java' },
  root_markers = { 'cleave.toml', '.git', 'pom.xml', 'build.gradle', 'build.gradle.kts' },
  capabilities = { experimental = { cleaveCompanion = true, cleaveCreatesFiles = true } },
  commands = {
    ['cleave.extract'] = function(command)
      require('cleave.extraction').carry_out(command.arguments[1])
    end,
    ['cleave.choose'] = function(command)
      require('cleave.picker').open(command.arguments[1])
    end,
  },
  handlers = {
    ['cleave/classpath'] = function(_, params)
      return require('cleave.classpath').of(params.uri)
    end,
  },
}
